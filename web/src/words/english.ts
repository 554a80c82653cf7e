import type { At, Param, Subject, Whereabouts } from "puzzle-engine";

const number = (digits: string) => BigInt(digits).toLocaleString("en");
const listed = (names: string[]) => new Intl.ListFormat("en").format(names);
const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Whoever looks for Lianliankan wants the game, so the other card says that it is only a question. */
const TITLES: Record<string, string> = {
  "lianliankan-game": "Lianliankan",
  lianliankan: "Lianliankan: can one pair link?",
};

const DOWNLOADS: Record<string, string> = {
  file: "The puzzle's file",
  unsolved: "A picture of the puzzle",
  "solution svg": "A picture of this solution",
  "solution json": "This solution as data",
  "export svg": "Pieces for a laser cutter",
  "export stl": "Pieces for a 3-D printer",
  "export dlx": "The exact-cover matrix",
  "export cnf": "Clauses for a SAT solver",
  "export dot": "The graph of a move",
  "export url": "The puzzle's puzz.link address",
};

export const english = {
  // The page.
  gallery: "Puzzles",
  open: "Open",
  close: "Close",
  light: "Light theme",
  dark: "Dark theme",
  views: "Views",
  modes: { solution: "Solution", play: "Play", clues: "Clues", write: "Write" },
  about: "About",
  settings: "Settings",
  footer: "Everything runs on this device. Save this page, and it works offline.",
  number,

  // What a file says, which another language may have words for.
  title: (shipped: string, title: string) => TITLES[shipped] ?? title,
  unknown: (name: string) => name,
  /** A sentence of the engine's that may name these unknowns. */
  naming: (sentence: string, _unknowns: string[]) => sentence,
  // A single letter is a label, whose case matters.
  help: (help: string) => (/^[b-z]\b/.test(help) ? help : sentence(help)),
  choice: (word: string) => sentence(word.replaceAll("_", " ")),
  param: ({ caption }: Param) => sentence(caption.replaceAll("_", " ")),
  sentences: (sentences: string[]) => sentences.join(" "),

  // Boards.
  board: "The board. Move with the arrow keys, and act with Enter.",
  preview: "The puzzle",
  cell: ([row, column, layer]: At, holds: string | null) =>
    `Row ${row + 1}, column ${column + 1}${layer > 0 ? `, layer ${layer + 1}` : ""}${holds ? `: ${holds}` : ""}`,
  layer: (layer: number, layers: number) =>
    layer === 0 ? "Bottom" : layer === layers - 1 ? "Top" : `Layer ${layer + 1}`,
  tooLarge: "This puzzle is too large to draw here, but it can be solved and counted.",
  solvedButTooLarge: "Solved. It is too large to draw here; use Download to get it.",
  nothingToPlay: "This puzzle has no board to play on.",

  // Play.
  pieces: "Pieces",
  piece: (name: string) => `Piece ${name}`,
  turned: "Turn",
  flipped: "Flip",
  tipped: "Tip over",
  erase: "Erase",
  undo: "Undo",
  redo: "Redo",
  clear: "Clear",
  zoom: "Larger board",
  hint: "Hint",
  check: "Check",
  howToPlace: "Pick a piece and tap the board, or just tap the cells that it covers.",
  howToWrite: (on: Whereabouts | "pad" | "brush" | "pencil" | "doubles"): string => {
    if (on === "pencil") return "Tap a cell, then the values to note in it.";
    if (on === "doubles") return "Drag or tap to draw. Again for a second line; a third tap crosses it out.";
    if (on === "pad") return "Tap a cell, then its value.";
    if (on === "brush") return "Pick a value, then tap or drag across cells. Tap again to erase.";
    if (on === "points") return "Tap a point to change it.";
    if (on === "arcs") return "Drag the way that the line goes. Tap it to turn it round, and again to cross it out.";
    if (on === "walls") return "Drag along the grid lines to draw walls.";
    return on === "cells"
      ? "Tap a cell to change it, or drag across several."
      : "Drag to draw, and along a line to erase it. Tap a line to cross it out.";
  },
  howToTrace: "Tap the other cells of the piece, in any layer.",
  noPieceFits: "No spare piece covers those cells. Tap one again to drop it.",
  placeTraced: (name: string) => `Place ${name}`,
  putDown: "Empty the hand",
  pencil: "Pencil marks",
  fillInPencil: "Fill in pencil marks",
  markBreaches: "Mark broken rules",
  howToLink: (tiles: number) => `Tap two matching tiles. ${tiles} left.`,
  howToMove: "Drag a piece, or tap it and then where it should go.",
  howToWalk: "Tap where to go, drag, or use the arrow keys.",
  movesMade: (moves: number): string => `Moves: ${moves}.`,
  movesLeft: (moves: number): string => `It can still be done, in ${moves} more ${moves === 1 ? "move" : "moves"}.`,
  fewestMoves: (moves: string): string =>
    `It cannot be done in fewer than ${moves} ${moves === "1" ? "move" : "moves"}.`,
  shortestNoun: (count: string): string => (count === "1" ? "shortest solution" : "shortest solutions"),
  howToAskPair: "Tap two tiles to ask whether they can be linked.",
  canBeLinked: "These two tiles can be linked.",
  start: "Starting pieces",
  howToFix: "Have a card from a booklet? Tap the cells of each piece that it shows, and then fix them.",
  startIsFixed: (pieces: number) =>
    `${pieces === 1 ? "One piece is" : `${pieces} pieces are`} fixed. Hints, solutions and counts go on from there.`,
  fixStart: "Fix as the start",
  releaseStart: "Release",
  doesNotFit: "It does not fit there this way round.",
  different: "Those tiles do not match.",
  blocked: "No path joins those tiles.",
  tooManyTurns: (needed: number, allowed: number) => `That path needs ${needed} turns, and may have ${allowed}.`,
  solved: "Solved. Well done!",
  onTrack: (remaining: string | null) =>
    remaining && remaining !== "1"
      ? `So far so good: ${number(remaining)} solutions go on from here.`
      : "So far so good.",
  mistake: "This leads to no solution.",
  deadEnd: "There is no way to finish from here.",
  nothingForced: "Nothing is forced here: there is more than one way to go on.",
  placeThis: (names: string[]) => `Put ${listed(names)} where it is outlined.`,
  writeThese: (singles: string[]) =>
    singles.length > 0 ? `It follows that ${listed(singles)}.` : "The green marks are forced.",
  linkThese: "Link the marked tiles.",
  allMoves: "All moves",
  legalMoves: (moves: number, winning: number): string => {
    if (moves === 0) return "No move is legal.";
    return `${moves === 1 ? "1 legal move" : `${moves} legal moves`}. ${winning} ${winning === 1 ? "keeps" : "keep"} the game winnable.`;
  },
  outlooks: { wins: "can still be won", loses: "loses", undecided: "undecided" },
  openMove: (ends: string[], outlook: string) => `${ends.join("; ")} (${outlook})`,
  takeBack: (names: string[]) => `Take back ${listed(names)}, outlined in red.`,
  eraseMarked: (entries: number) => `Erase the ${entries === 1 ? "entry" : `${entries} entries`} marked in red.`,
  stepLevels: { medium: "This step takes some thought.", hard: "This is a hard step." },
  whereToLook: "Where to look",
  whichTechnique: "Which technique?",
  undoMoves: (moves: number): string => (moves === 1 ? "Take back 1 move" : `Take back ${moves} moves`),
  stepByStep: "Step by step",
  stepOf: (index: number, total: number) => `Step ${index} of ${total}`,
  previousStep: "Previous step",
  nextStep: "Next step",
  doIt: "Do it",
  showMe: "Show me",

  // Solutions and questions.
  solve: "Solve",
  solution: (index: number, total: string | null) =>
    total === "1" ? "The only solution" : `Solution ${index}${total ? ` of ${number(total)}` : ""}`,
  nextSolution: "Next solution",
  previousSolution: "Previous solution",
  move: (index: number, total: number) => `Move ${index} of ${total}`,
  nextMove: "Next move",
  previousMove: "Previous move",
  objective: (value: string) => `The best value is ${number(value)}.`,
  noSolution: "This puzzle has no solution.",
  ask: "Ask",
  count: "Count solutions",
  solutionsNoun: (count: string): string => (count === "1" ? "solution" : "solutions"),
  countedEarlier: "This was counted before your last change.",
  distinct: "Turned and mirrored solutions count once",
  wholeYear: "The whole year",
  solutionsEachDay: "Solutions for each day",
  yearSummary: (total: string, hardest: string, fewest: string, easiest: string, most: string) =>
    `${number(total)} in all. The hardest day is ${hardest}, with ${number(fewest)}, and the easiest is ${easiest}, with ${number(most)}.`,
  solutionsEachDayOf: (year: number) => `Solutions for each day of ${year}`,
  howToPickYear: "For another year, pick a date in it and ask again.",
  impossible: "impossible",
  impossibleDays: (days: string[]) => `${listed(days)} ${days.length === 1 ? "is" : "are"} impossible.`,
  manyImpossibleDays: (days: number) => `${days} days are impossible.`,
  printYear: "Print the year",
  newPuzzle: "New puzzle",
  levels: { any: "Any", easy: "Easy", medium: "Medium", hard: "Hard" },
  shape: "Shape",
  shapes: { same: "Automatic", rectangle: "Rectangle", diamond: "Diamond", oval: "Oval", ring: "Ring", cross: "Cross" },
  kinds: "Kinds of tile",
  automatic: "Automatic",
  walls: "Walls",
  symmetric: "Symmetric clues",
  make: "Make one",
  noneExists: "This puzzle has no challenge of that level.",
  noneFound: "No such puzzle was found. Try again, or try another level.",

  // Waiting.
  stop: "Stop",
  stopped: "Stopped.",
  reading: "Reading…",
  thinking: "Thinking…",
  solving: "Solving…",
  counting: "Counting…",
  making: "Making a puzzle…",
  preparing: "Preparing the file…",
  soFar: (count: string) => `${number(count)} so far`,
  bestSoFar: (best: string) => `best so far: ${best}`,

  // Params and clues.
  date: "Date",
  today: "Today",
  dayBefore: "The day before",
  dayAfter: "The day after",
  day: (date: Date) => date.toLocaleDateString("en", { month: "long", day: "numeric" }),
  month: (date: Date) => date.toLocaleDateString("en", { month: "short" }),
  less: (name: string) => `${name}: less`,
  more: (name: string) => `${name}: more`,
  reset: "Reset",
  edit: "Edit",
  fromFile: "From a file",
  rows: "Rows",
  columns: "Columns",
  otherLabel: "Other",
  asText: "As text",
  howToChain: (isPair: boolean): string =>
    isPair
      ? "Tap two cells, in order. Tap the same two again to remove them."
      : "Tap or drag through the cells, in order, then add the line. Enter a line again to remove it.",
  size: "Size",
  enterNew: "Enter a new one",
  howToDrawRooms: "Drag over the cells of each area. Drag out of one to extend it; tap a cell to take it out.",
  howToSpell: "Tap a place, then the keys of its clue.",
  howToSpellLists: "Tap a line, then its numbers, with ␣ between them.",
  gridLine: (site: "rows" | "columns", line: number) => `${site === "rows" ? "Row" : "Column"} ${line}`,
  gap: "Space",
  nextPlace: "Next place",
  onlyAsText: "These clues cannot be tapped as they are. Edit their text below, or clear them.",
  noCluesYet: "No clues yet.",
  cellsInNoRoom: (cells: number) => `${cells === 1 ? "1 cell is" : `${cells} cells are`} in no area yet.`,
  linesWithoutClues: (lines: number) =>
    `${lines === 1 ? "1 line has" : `${lines} lines have`} no clue yet. An empty line is 0.`,
  checkEntered: (params: string[]) => `Check what you entered for ${listed(params)}. Undo takes back the last change.`,
  solutionsSoFar: { one: "Exactly one solution.", several: "Several solutions.", some: "It can be solved." },
  audit: "Audit",
  audited: "Blue: spare clues. Yellow: open cells.",
  newPiece: "New piece",
  copyPiece: "One more like it",
  removePiece: "Remove the piece",
  howToDrawPiece: "Tap or drag the cells of the piece.",
  addChain: "Add the line",
  removeChain: "Remove the line",
  howToEnter: "Pick a clue, then tap its cells. Tap one again to erase it.",

  // Writing.
  text: "The puzzle's text",
  line: (line: number) => `Line ${line}`,
  /** For the editor's search panel, whose own words are English. */
  editorPhrases: {} as Record<string, string>,
  asRead: "What the engine read",
  restore: "Restore the original",
  writeNew: "Write a new one",

  // Files and links.
  search: "Search",
  yours: "Your puzzles",
  delete: (title: string) => `Delete ${title}`,
  confirmDelete: (title: string) => `Delete “${title}” from this browser?`,
  nothingFound: (query: string) => `No puzzle is called “${query}”. Try another name, or a group such as “lines”.`,
  edited: "Edited",
  restoreShipped: (title: string) => `Restore ${title}`,
  confirmRestore: (title: string) => `Give up your changes to “${title}”, and your moves in it?`,
  rename: "Rename",
  titleField: "Title",
  titleOfCopy: "Title of your own copy",
  save: "Save",
  myPuzzle: "My puzzle",
  myToy: "My toy",
  drawToy: "Draw a toy",
  saveAll: "Save all",
  bringBack: "Bring back",
  broughtBack: (added: number, total: number) =>
    `Puzzles brought back: ${added}.${total > added ? ` Here already: ${total - added}.` : ""}`,
  badBackup: (name: string) => `${name} is damaged, or was saved by a newer version of this page.`,
  chooseFiles: "Choose files",
  fileKinds:
    "Or drop them anywhere: .puz, .xmpuzzle, .dlx, .non, .xml, .sdk, boards as CSV, params, and saved solutions.",
  dropHere: "Drop to open",
  pasteHere: "A link of puzz.link, f-puzzles, a sudoku site or this page, or a puzzle's text",
  pastedText: "This text",
  unknownFile: (name: string) => `${name} is no puzzle, board or link that this page can read.`,
  unknownFileHint: "Nothing has been changed.",
  openInEditor: "Open it in the editor",
  isThisABoard: "Use this as a board?",
  wouldReplace: (param: string) => `It would replace “${param}” in the open puzzle.`,
  keepMine: "Keep mine",
  replace: "Replace",
  whichProblem: "This file holds several problems. Which one?",
  fileTooLarge: (name: string) => `${name} is larger than the 64 MB that a file may be.`,
  noPictureParam: (name: string) => `${name} is a board, but this puzzle takes none.`,
  noPictureParamHint: "First open the puzzle that it is for, such as Sudoku or Shisen-Sho.",
  share: "Share",
  linkCarries: "This link carries the puzzle and its settings, but not your moves.",
  linkIsLocal: "This page was opened from disk, so the link works only on this device.",
  tooLargeForLink: "This puzzle is too large for a link. Download its file instead.",
  copy: "Copy the link",
  linkShowsAnswer: "Open with the answer showing",
  address: "Its address on puzz.link",
  copyAddress: "Copy the address",
  sheetHas: "The sheet has the unsolved puzzle and its rules.",
  printAnswer: "Add the answer, on a second page",
  printSheet: "Print the sheet",
  copied: "Copied",
  download: "Download",
  downloads: (what: Subject, format: string) => DOWNLOADS[`${what} ${format}`] ?? DOWNLOADS[what] ?? format,
  print: "Print",

  // Trouble.
  badLink: "This link cannot be read.",
  badLinkHint: "It may have been cut short, or made by a newer version of this page.",
  notSaved: (titles: string[]) => `Not saved: ${listed(titles)}`,
  notSavedHint: "This browser's storage is full or switched off. Delete a puzzle, or download yours before you leave.",
  outOfMemory: "The engine ran out of memory.",
  outOfMemoryHint: "Your work is safe. Try a smaller puzzle, or the command line.",
  crashed: "The engine failed, and has been started again.",
  oldBrowser: "This browser cannot run the engine. It needs Chrome 111, Firefox 115 or Safari 16.4, or later.",
};
