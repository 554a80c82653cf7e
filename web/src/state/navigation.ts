// The browser's Back and Forward go through the puzzles, views and dialogs that this tab has shown.

import { batch, effect, signal } from "@preact/signals";
import { isData, isText, oneOf } from "./document";
import { MODES, type Mode } from "./saved";
import { mode, openById, workId } from "./work";

const DIALOGS = ["gallery", "open", "download", "share", "print", "rename"] as const;
export type DialogName = (typeof DIALOGS)[number];

export const dialog = signal<DialogName | null>(null);

export function showDialog(name: DialogName | null) {
  dialog.value = name;
}

interface Place {
  id: string;
  mode: Mode;
  dialog: DialogName | null;
  /** It grows along the history, and so tells Back from Forward. */
  depth: number;
}

let depth = 0;

function placeIn(state: unknown): Place | null {
  if (!isData(state) || !isText(state.id)) return null;
  const [view, shown] = [oneOf(MODES, state.mode) ?? "play", oneOf(DIALOGS, state.dialog)];
  return { id: state.id, mode: view, dialog: shown, depth: Number(state.depth) };
}

const isShown = (place: Place) =>
  place.id === workId.peek() && place.mode === mode.peek() && place.dialog === dialog.peek();

/**
 * A dialog's entry gives way to whatever follows it. So does that of a link, which is thereby taken out of the address,
 * so that a reload keeps what has been done since.
 */
export function recordPlace() {
  const last = placeIn(history.state);
  if (last && isShown(last)) return;
  depth = last?.dialog ? last.depth : (last?.depth ?? depth) + 1;
  const place: Place = { id: workId.peek(), mode: mode.peek(), dialog: dialog.peek(), depth };
  try {
    history[last && !last.dialog ? "pushState" : "replaceState"](place, "", location.href.split("#")[0]);
  } catch {
    // Safari refuses more than a hundred entries in ten seconds, and nothing depends on one.
  }
}

function goTo({ state }: PopStateEvent) {
  const place = placeIn(state);
  if (!place) return;
  const onwards = place.depth < depth ? -1 : 1;
  depth = place.depth;
  // A dialog that was closed has left an entry like the one before it, which would make a press do nothing.
  if (isShown(place)) return history.go(onwards);
  batch(() => {
    dialog.value = place.dialog;
    if (!openById(place.id, place.mode)) history.go(onwards);
  });
}

export function followNavigation() {
  depth = placeIn(history.state)?.depth ?? 0;
  addEventListener("popstate", goTo);
  effect(() => {
    void [workId.value, mode.value, dialog.value];
    recordPlace();
  });
}
