// The puzzles that a person starts from, to write one or to draw one.

import { showDialog } from "../state/navigation";
import { contentsOfText, openContents } from "../state/work";
import { words } from "../words";
import { uniqueTitle } from "./about";

const WRITTEN = `// Fill the board with the pieces.

grid {
  ####
  ####
  ####
}

piece L (count = 2) {
  #..
  ###
}
piece I { #### }

constraint fill
`;

/** Its board and its pieces are params, so both are drawn in the Clues view. */
const DRAWN = `about "Fill the board with all the pieces." zh "用全部拼块填满棋盘。"

param board "Board" zh "棋盘": picture = { #### / #### / #### }  "# for each cell of the board" zh "棋盘的每一格写 #"
param drawn "Pieces" zh "拼块": list = [{ ## }]
param flips "Flips" zh "允许翻面": bool = true  "whether pieces may be turned over" zh "拼块是否可以翻过来用"

grid board
pieces shapes(drawn) (flip = flips)

constraint fill
`;

/** With no text, it starts from a small example. */
export function startWriting(text?: string) {
  showDialog(null);
  // A text that has been pasted may have a title of its own.
  const title = text !== undefined && /^\s*puzzle\s/m.test(text) ? null : uniqueTitle(words().myPuzzle);
  openContents({ ...contentsOfText("my-puzzle.puz", text ?? WRITTEN), title }, "write");
}

export function startDrawing() {
  showDialog(null);
  openContents({ ...contentsOfText("my-toy.puz", DRAWN), title: uniqueTitle(words().myToy) }, "clues");
}
