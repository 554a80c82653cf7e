// The one way to change the open puzzle. Each change is a step that can be undone, and is saved at once.

import { batch, computed } from "@preact/signals";
import { type Document, merged } from "./document";
import { NO_HISTORY, type Step, stepBetween, stepped, withStep } from "./history";
import type { Work } from "./saved";
import { findWork, saveUnsaved, saveWork, unsaved } from "./shelf";
import { showView, work } from "./work";

/** Keys that follow each other within this time are undone together. */
const TYPING_MS = 1000;

/** The last step, if it was typing, and the field that it was in. */
let typing: { field: string; step: Step | null; at: number } | null = null;
/** While a finger is down, its changes are shown but not yet made. */
let gesture: { before: Work } | null = null;

function keep(changed: Work) {
  saveWork(changed);
  work.value = changed;
}

/** Only what differs between `before` and `after` is written, so what another tab has changed stays. */
function commit(before: Work, after: Document, field?: string) {
  if (!stepBetween(before, after)) return;
  const latest = findWork(before.id) ?? before;
  const [document, { done }] = [merged(before, after, latest), latest.history];
  const last = done.at(-1);
  const goesOn = last && typing?.step === last && typing.field === field && Date.now() - typing.at < TYPING_MS;
  const beforeTyping = goesOn ? stepped(latest, last, "undo") : null;
  const step = stepBetween(beforeTyping ?? latest, document);
  typing = field === undefined ? null : { field, step, at: Date.now() };
  keep({ ...latest, ...document, history: withStep(beforeTyping ? done.slice(0, -1) : done, step) });
}

/** `field` names the box that is being typed in, if the change comes from one. */
export function edit(part: Partial<Document>, field?: string) {
  const before = work.peek();
  if (gesture?.before.id === before.id) work.value = { ...before, ...part };
  else commit(before, { ...before, ...part }, field);
}

function endGesture() {
  const before = gesture?.before;
  gesture = null;
  if (before?.id === work.peek().id) commit(before, work.peek());
}

export interface Gesture {
  end(): void;
  cancel(): void;
}

/** The edits from now until its end are one step, and if it is cancelled they never happened. */
export function beginGesture(): Gesture {
  endGesture();
  const mine = { before: work.peek() };
  gesture = mine;
  return {
    end() {
      if (gesture === mine) endGesture();
    },
    cancel() {
      if (gesture !== mine) return;
      gesture = null;
      if (mine.before.id === work.peek().id) work.value = findWork(mine.before.id) ?? mine.before;
    },
  };
}

export function asOneStep(edits: () => void) {
  if (gesture) return batch(edits);
  const { end } = beginGesture();
  batch(edits);
  end();
}

export const canUndo = computed(() => work.value.history.done.length > 0);
export const canRedo = computed(() => work.value.history.undone.length > 0);

function travel(direction: "undo" | "redo") {
  endGesture();
  typing = null;
  const latest = findWork(work.peek().id) ?? work.peek();
  const { done, undone } = latest.history;
  const step = (direction === "undo" ? done : undone).at(-1);
  if (!step) return;
  const document = stepped(latest, step, direction);
  if (!document) return keep({ ...latest, history: NO_HISTORY });
  const history =
    direction === "undo"
      ? { done: done.slice(0, -1), undone: [...undone, step] }
      : { done: [...done, step], undone: undone.slice(0, -1) };
  batch(() => {
    keep({ ...latest, ...document, history });
    // A step must not be undone out of sight. Params have their controls in every view.
    if (step.text) showView("write");
    else if ((step.positions || step.pencil) && !step.params) showView("play");
  });
}

export const undo = () => travel("undo");
export const redo = () => travel("redo");

/** Shows what other tabs do to the open puzzle, and asks before unsaved work is left. */
export function followStorage() {
  function refresh() {
    saveUnsaved();
    if (!gesture) work.value = findWork(work.peek().id) ?? work.peek();
  }
  addEventListener("storage", refresh);
  // A tab that was frozen in the background has missed its events.
  document.addEventListener("visibilitychange", refresh);
  addEventListener("beforeunload", (event) => {
    saveUnsaved();
    if (unsaved.peek().length === 0) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });
}
