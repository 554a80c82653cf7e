import { useRef } from "preact/hooks";
import { edit } from "../state/edits";
import { showDialog } from "../state/navigation";
import { built } from "../state/puzzle";
import { isOwn, openCopy, work } from "../state/work";
import { words } from "../words";
import { titleOf } from "./about";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

/** A shipped puzzle keeps its name, so giving it a title makes a copy among the person's own. */
export function RenameDialog() {
  const field = useRef<HTMLInputElement>(null);
  function save() {
    const title = field.current?.value.trim() || null;
    showDialog(null);
    if (isOwn(work.peek())) edit({ title });
    else if (title) openCopy(title);
  }
  return (
    <Dialog title={words().rename}>
      <label class="field">
        <span>{isOwn(work.value) ? words().titleField : words().titleOfCopy}</span>
        <input
          ref={field}
          autofocus
          maxLength={100}
          defaultValue={titleOf(work.value, built.value?.puzzle.title)}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && save()}
        />
      </label>
      <Button primary onClick={save}>
        {words().save}
      </Button>
    </Dialog>
  );
}
