// A drag along lines. It draws, unless all that it has passed was drawn before, and going back over it takes it back.

import type { Mark, SheetUnknown } from "puzzle-engine";
import { cycleOf, markAt, write } from "./marks";
import { isCross, type Target } from "./places";

interface Passed {
  target: Target;
  before: Mark | undefined;
  isForwards: boolean;
}

export class LineStroke {
  private readonly passed: Passed[] = [];
  /** The line that was last taken back, which the finger is still on. */
  private retraced: Passed | undefined;

  constructor(
    private readonly unknown: SheetUnknown,
    private readonly crosses: boolean,
  ) {}

  pass(target: Target, isForwards: boolean) {
    const last = this.passed.at(-1);
    if (this.retraced?.target === target && this.retraced.isForwards !== isForwards) return;
    if (last?.target === target && last.isForwards !== isForwards) {
      this.retraced = this.passed.pop();
      write(this.unknown, target.cells, last.before);
    } else if (this.passed.every((other) => other.target !== target)) {
      this.passed.push({ target, before: markAt(this.unknown, target.cells), isForwards });
    }
    for (const { target: line, before } of this.passed) write(this.unknown, line.cells, this.inkOver(before));
  }

  private inkOver(before: Mark | undefined): Mark | undefined {
    const cycle = cycleOf(this.unknown) ?? [];
    const cross = cycle.at(-1);
    if (this.crosses) return this.passed[0]?.before === cross ? undefined : cross;
    const isDrawn = (mark: Mark | undefined) => mark !== undefined && !isCross(this.unknown, mark);
    if (!this.passed.every((it) => isDrawn(it.before))) return isDrawn(before) ? before : cycle[1];
    // A second bridge comes before an erasure.
    const next = cycle[cycle.indexOf(before) + 1];
    return isDrawn(next) ? next : undefined;
  }
}
