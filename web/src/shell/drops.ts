// Files and addresses can be dropped or pasted anywhere on the page.

import { signal } from "@preact/signals";
import { fragmentOf } from "../state/link";
import { showDialog } from "../state/navigation";
import { openFiles, openText } from "../state/opening";

export const isDragging = signal(false);

const isAddress = (text: string) => fragmentOf(text) || /^\s*(https?:\/\/|puzz\.link\/)\S+\?\S+\s*$/.test(text);

function take(event: Event, data: DataTransfer | null) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
  const isInField = event.target instanceof Element && event.target.closest("input, textarea, .editor");
  const opensFiles = files.length > 0 && (event.type === "drop" || !text);
  if (!opensFiles && (isInField || !isAddress(text))) return;
  event.preventDefault();
  event.stopPropagation();
  showDialog(null);
  void (opensFiles ? openFiles(files) : openText(text));
}

/** It listens before the editor does, which would put the file's bytes into the text. */
export function listenForDrops() {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    isDragging.value = event.dataTransfer?.types.includes("Files") ?? false;
  });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) isDragging.value = false;
  });
  addEventListener(
    "drop",
    (event) => {
      isDragging.value = false;
      take(event, event.dataTransfer);
    },
    true,
  );
  addEventListener("paste", (event) => take(event, event.clipboardData), true);
}
