import type { Piece } from "puzzle-engine";

/** In the order of the engine's own pictures, but stronger, as suits a screen. Dark text can be read on each. */
const PALETTE = [
  "#f28b7d",
  "#6db7ee",
  "#f6cb52",
  "#7fcf8f",
  "#b997ea",
  "#f7a55c",
  "#5ccfc6",
  "#f094c6",
  "#bfd65e",
  "#939ff0",
  "#cfa67f",
  "#a3bcc7",
  "#efe58a",
];

export const paletteColour = (index: number) => PALETTE[index % PALETTE.length] ?? "#cccccc";

/** A file's own colour is softened, since pure CSS colours glare on a screen. */
export function colourOf(pieces: Piece[], name: string): string {
  const index = pieces.findIndex((piece) => piece.name === name);
  const own = pieces[index]?.colour;
  return own ? mixed(own, 190, 0.22) : paletteColour(Math.max(index, 0));
}

const channels = (colour: string) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function mixed(colour: string, grey: number, share: number): string {
  const levels = channels(colour).map((level) => Math.round(level + (grey - level) * share));
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

/** Towards white for a positive share, and towards black for a negative one. */
export const shade = (colour: string, share: number) => mixed(colour, share > 0 ? 255 : 0, Math.abs(share));

export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue < 125 ? "#ffffff" : "#22272e";
}
