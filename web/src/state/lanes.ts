// The page's workers. Each lane is one worker with its own queue, and answers in the language that the page has now.

import { Pool } from "puzzle-engine";
import { language } from "./settings";

export const newLane = (graceMs = 0) => new Pool({ graceMs, language: () => language.peek() });

/** For what follows each key and tap: reading the text, and drawing a position. */
export const quick = newLane(400);
