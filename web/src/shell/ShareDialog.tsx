import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { writeLink } from "../state/link";
import { contents } from "../state/source";
import { mode } from "../state/work";
import { words } from "../words";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

export function ShareDialog() {
  const link = useSignal<string | null>("");
  const isCopied = useSignal(false);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    void writeLink(contents.value, mode.value === "clues" ? "play" : mode.value).then((written) => {
      link.value = written;
    });
  }, []);

  // Where the clipboard is refused, the link is at least selected.
  async function copy() {
    field.current?.select();
    isCopied.value = await navigator.clipboard?.writeText(link.value ?? "").then(
      () => true,
      () => false,
    );
  }

  if (link.value === null) return <Dialog title={words().share}>{words().tooLargeForLink}</Dialog>;
  return (
    <Dialog title={words().share}>
      <label class="field">
        <span>{words().linkCarries}</span>
        <textarea ref={field} rows={4} readOnly value={link.value} />
      </label>
      {location.protocol === "file:" && <p class="muted">{words().linkIsLocal}</p>}
      <Button primary icon={isCopied.value ? "check" : "link"} onClick={copy}>
        {isCopied.value ? words().copied : words().copy}
      </Button>
    </Dialog>
  );
}
