// All that the package exports. docs/javascript.md is its manual.

export { NoSolutionError, OutOfMemoryError, PuzzleError } from "./errors.js";
export { Game, type Path } from "./game.js";
export { exactCover, type Items, type LoadOptions, load, type ParseOptions, parse, shipped } from "./loading.js";
export { MoveGame } from "./moveGame.js";
export { type Asking, Pool, type PoolOptions } from "./pool.js";
export type * from "./protocol.js";
export type { CountOptions, GenerateOptions, Overview, Solution, SolveOptions } from "./puzzle.js";
export { Challenge, Puzzle } from "./puzzle.js";
export type { Call } from "./shared.js";
export type { Cell, Params, Picture, Played, Value } from "./values.js";
