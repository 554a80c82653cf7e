// Undo and redo, by button and by key. They are the same in every view.

import { canRedo, canUndo, redo, undo } from "../state/edits";
import { words } from "../words";
import { Button } from "./Button";

export function UndoButtons() {
  return (
    <>
      <Button icon="undo" label={words().undo} disabled={!canUndo.value} onClick={undo} />
      <Button icon="redo" label={words().redo} disabled={!canRedo.value} onClick={redo} />
    </>
  );
}

/** What is typed in these is not in the document yet, so the browser's own undo serves it. */
const OUTSIDE_THE_DOCUMENT = "dialog, input:not([type=checkbox], [type=date])";

function take(event: Event, action: (() => void) | undefined) {
  if (!action || (event.target instanceof Element && event.target.closest(OUTSIDE_THE_DOCUMENT))) return;
  event.preventDefault();
  action();
}

export function listenForUndoKeys() {
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    if (key === "z") take(event, event.shiftKey ? redo : undo);
    if (key === "y" && event.ctrlKey) take(event, redo);
  });
  // This is how a browser's menu and a phone's keyboard ask.
  addEventListener("beforeinput", (event) => take(event, { historyUndo: undo, historyRedo: redo }[event.inputType]));
}
