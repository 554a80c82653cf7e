// The rules that the position breaks as it stands, for a player who wants them marked. They give nothing away.

import { effect, signal } from "@preact/signals";
import type { Fault } from "puzzle-engine";
import { quick } from "./lanes";
import { isStarted, position } from "./position";
import { current } from "./puzzle";
import { marksBreaches } from "./settings";
import { mode } from "./work";

export const breaches = signal<Fault[]>([]);

export function followBreaches() {
  effect(() => {
    const [asked, played] = [current.value, position.value];
    if (!marksBreaches.value || mode.value !== "play" || !asked?.board?.sheet || !isStarted.value) {
      breaches.value = [];
      return;
    }
    const controller = new AbortController();
    // The question of how the position looks goes first, and says so if anything is wrong with it.
    const timer = setTimeout(async () => {
      const found = await quick.ask("breaches", { source: asked.source, position: played }, controller).catch(() => []);
      if (!controller.signal.aborted) breaches.value = found;
    }, 50);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  });
}
