import type { Point } from "./geometry";

const LONGEST = 12;
/** Browsers round very small fonts, so text is set large and scaled down. */
const SET_SIZE = 100;

interface Props {
  at: Point;
  text: string;
  size: number;
  /** The text shrinks to fit this width. */
  room?: number;
  class?: string;
  fill?: string;
}

const widthOf = (text: string) => [...text].reduce((sum, character) => sum + (character > "\u2e7f" ? 1 : 0.62), 0);

export function Label({ at, text, size, room = 0.8, ...look }: Props) {
  const characters = [...text];
  const shown = characters.length > LONGEST ? [...characters.slice(0, LONGEST - 1), "…"] : characters;
  const scale = Math.min(size, room / widthOf(shown.join(""))) / SET_SIZE;
  return (
    <text transform={`translate(${at.join(" ")}) scale(${scale})`} y={0.35 * SET_SIZE} font-size={SET_SIZE} {...look}>
      {shown.join("")}
    </text>
  );
}

const MOST_LINES = 4;
/** Short words share a line of up to this many times the size of the text. */
const WIDEST_LINE = 5;

/** Lines break between words, and inside one only if it is too long. Chinese, which has no spaces, makes a square. */
function linesOf(text: string): string[] {
  const letters = /^\p{Script=Han}+$/u.test(text) ? Math.ceil(Math.sqrt(text.length)) : LONGEST;
  const cut = new RegExp(`\\S{1,${letters}}`, "gu");
  const lines: string[] = [];
  for (const word of widthOf(text) <= 3 ? [text] : (text.match(cut) ?? [])) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(joined) <= WIDEST_LINE) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

/** A label that may be a long word or a phrase, in a square that is `room` wide. */
export function WrappedLabel({ at: [x, y], text, size, room = 0.8, ...look }: Props) {
  const lines = linesOf(text);
  const fitting = Math.min(size, room / Math.max(...lines.map(widthOf)), room / (1.1 * lines.length));
  return (
    <>
      {lines.map((line, index) => {
        const down = 1.1 * fitting * (index - (lines.length - 1) / 2);
        return <Label key={down} at={[x, y + down]} text={line} size={fitting} room={room} {...look} />;
      })}
    </>
  );
}
