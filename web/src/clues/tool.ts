import type { ComponentChildren } from "preact";
import type { Spot } from "../board/layout";
import type { Touches } from "../board/Surface";
import type { Layer, Paper } from "./papers";

export interface Subject {
  paper: Paper;
  layer: Layer;
  spots: Spot[];
}

/** One way to enter a layer's clues. */
export interface Tool {
  touches: Touches;
  /** What it draws over the paper, and its controls. */
  overlay?: ComponentChildren;
  pad?: ComponentChildren;
  how: string;
}
