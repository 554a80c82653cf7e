// Opening files, addresses and pasted text.

import { signal, useSignal } from "@preact/signals";
import { dialog, showDialog } from "../state/navigation";
import { notices } from "../state/notices";
import { openFiles, opening, openText, setBoard, unconfirmed, undecided } from "../state/opening";
import { params } from "../state/puzzle";
import { words } from "../words";
import { Button, FileButton } from "./Button";
import { Dialog } from "./Dialog";
import { dismissNotices, Notices } from "./Notices";
import { startDrawing, startWriting } from "./starters";

/** The person may have closed it while the engine read, and opened another. */
function closeOpenDialog() {
  if (dialog.peek() === "open") showDialog(null);
}

/** The dialog stays until the files are read, or the next tap would go to the puzzle that they replace. */
const openChosen = (files: File[]) => openFiles(files).finally(closeOpenDialog);

/** It outlives the dialog, and is emptied only once it has been opened. */
const pasted = signal("");

async function openPasted() {
  const isOpened = await openText(pasted.peek());
  if (isOpened) pasted.value = "";
  if (isOpened || unconfirmed.peek() || undecided.peek()) closeOpenDialog();
}

function write(text?: string) {
  dismissNotices();
  startWriting(text);
  if (text !== undefined) pasted.value = "";
}

export function OpenDialog() {
  const isRefused =
    pasted.value.trim() && (opening.problem.value || notices.value.some((it) => it.severity === "error"));
  return (
    <Dialog title={words().open}>
      <div class="drop-here">
        <FileButton multiple onFiles={openChosen}>
          {words().chooseFiles}
        </FileButton>
        <p>{words().fileKinds}</p>
      </div>
      <label class="field">
        <span>{words().pasteHere}</span>
        <textarea
          rows={3}
          spellcheck={false}
          placeholder="https://puzz.link/p?slither/…"
          value={pasted.value}
          onInput={({ currentTarget }) => {
            pasted.value = currentTarget.value;
          }}
        />
      </label>
      <Notices />
      <Button primary disabled={!pasted.value.trim()} onClick={openPasted}>
        {words().open}
      </Button>
      <div class="buttons">
        <Button icon="write" onClick={() => write(isRefused ? pasted.value : undefined)}>
          {isRefused ? words().openInEditor : words().writeNew}
        </Button>
        <Button onClick={startDrawing}>{words().drawToy}</Button>
      </div>
    </Dialog>
  );
}

export function BoardDialog({ param, text }: { param: string; text: string }) {
  const replaced = params.value.find(({ name }) => name === param);
  function close() {
    unconfirmed.value = null;
  }
  function replace() {
    setBoard(param, text);
    if (text === pasted.peek().trim()) pasted.value = "";
    close();
  }
  return (
    <Dialog title={words().isThisABoard} onClose={close}>
      <p>{words().wouldReplace(replaced ? words().param(replaced) : param)}</p>
      <pre>{text.slice(0, 2000)}</pre>
      <div class="row spread">
        <Button onClick={close}>{words().keepMine}</Button>
        <Button primary onClick={replace}>
          {words().replace}
        </Button>
      </div>
    </Dialog>
  );
}

export function ChoiceDialog({ file, choices }: { file: File; choices: string }) {
  const problem = useSignal("1");
  return (
    <Dialog
      title={file.name}
      onClose={() => {
        undecided.value = null;
      }}
    >
      <label class="field">
        <span>{words().whichProblem}</span>
        <small>{choices}</small>
        <input
          value={problem.value}
          onInput={({ currentTarget }) => {
            problem.value = currentTarget.value;
          }}
        />
      </label>
      <Button primary onClick={() => openFiles([file], { problem: problem.value })}>
        {words().open}
      </Button>
    </Dialog>
  );
}
