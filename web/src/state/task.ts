// A search that a person waits for: with its progress, a way to stop it, and what went wrong.

import { signal } from "@preact/signals";
import type { Asking, Pool, Problem, Progress } from "puzzle-engine";
import { newLane } from "./lanes";
import { problemOf } from "./notices";

/** A quicker search shows no progress, which would only flicker. */
const SLOW_MS = 250;

export class Task {
  readonly lane = newLane();
  readonly isRunning = signal(false);
  readonly isSlow = signal(false);
  readonly progress = signal<Progress | null>(null);
  readonly problem = signal<Problem | null>(null);
  private controller: AbortController | undefined;

  /** It replaces any earlier run, and gives `undefined` if it fails, is stopped or is replaced. */
  async run<T>(search: (lane: Pool, asking: Asking) => Promise<T>): Promise<T | undefined> {
    this.reset();
    const controller = new AbortController();
    this.controller = controller;
    this.isRunning.value = true;
    const timer = setTimeout(() => {
      if (this.controller === controller) this.isSlow.value = true;
    }, SLOW_MS);
    const onProgress = (progress: Progress) => {
      this.progress.value = progress;
    };
    try {
      const answer = await search(this.lane, { signal: controller.signal, onProgress });
      return this.controller === controller ? answer : undefined;
    } catch (error) {
      if (this.controller === controller) this.problem.value = problemOf(error);
      return undefined;
    } finally {
      clearTimeout(timer);
      if (this.controller === controller) this.isRunning.value = this.isSlow.value = false;
    }
  }

  /** At a person's wish, so it says that it stopped. */
  stop() {
    this.controller?.abort();
  }

  reset() {
    const running = this.controller;
    this.controller = undefined;
    running?.abort();
    this.isRunning.value = this.isSlow.value = false;
    this.progress.value = this.problem.value = null;
  }
}
