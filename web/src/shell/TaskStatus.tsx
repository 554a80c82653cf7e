// A running search with its Stop button, or what went wrong with it.

import type { Task } from "../state/task";
import { words } from "../words";
import { Button } from "./Button";
import { Message } from "./Message";

/** As a `ref`, it scrolls to what has just appeared, which may be below the button that asked for it. */
export function reveal(element: HTMLElement | null) {
  if (element?.closest(".questions")) element.scrollIntoView({ block: "nearest" });
}

export function TaskStatus({ task, label }: { task: Task; label: string }) {
  if (task.problem.value) return <Message problem={task.problem.value} />;
  if (!task.isSlow.value) return null;
  const progress = task.progress.value;
  const found =
    progress?.best !== undefined
      ? words().bestSoFar(String(progress.best))
      : progress && progress.solutions > 0n && words().soFar(String(progress.solutions));
  return (
    <div class="message running" ref={reveal}>
      <div>
        <strong>{label}</strong> <span>{found}</span>
        {progress?.fraction ? (
          <progress aria-label={label} value={progress.fraction} />
        ) : (
          <progress aria-label={label} />
        )}
      </div>
      <Button icon="stop" onClick={() => task.stop()}>
        {words().stop}
      </Button>
    </div>
  );
}
