// What the page has to say that belongs to no one view.

import { notices, plainProblem, tell } from "../state/notices";
import { opening } from "../state/opening";
import { unsaved } from "../state/shelf";
import { words } from "../words";
import { shelfTitle } from "./about";
import { Button } from "./Button";
import { Message } from "./Message";
import { TaskStatus } from "./TaskStatus";

export function dismissNotices() {
  opening.reset();
  tell();
}

/** Whoever goes on with a puzzle has read what was said of the last file. */
export function dismissOldNotices() {
  if (!opening.isRunning.peek() && (notices.peek().length > 0 || opening.problem.peek())) dismissNotices();
}

export function Notices() {
  const all = [...(opening.problem.value ? [opening.problem.value] : []), ...notices.value];
  return (
    <div class="notices">
      {opening.isRunning.value && <TaskStatus task={opening} label={words().reading} />}
      {all.map((problem) => (
        <Message key={problem.message} problem={problem}>
          <Button icon="close" label={words().close} onClick={dismissNotices} />
        </Message>
      ))}
    </div>
  );
}

/** It cannot be closed, and goes only when the work is saved. */
export function NotSaved() {
  const titles = unsaved.value.map((work) => shelfTitle(work));
  if (titles.length === 0) return null;
  return (
    <div class="not-saved">
      <Message problem={plainProblem(words().notSaved(titles), "warning", words().notSavedHint)} />
    </div>
  );
}
