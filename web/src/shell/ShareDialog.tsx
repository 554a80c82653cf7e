// The puzzle as a link to this page and, if its genre has one, as a puzz.link address.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Problem } from "puzzle-engine";
import { quick } from "../state/lanes";
import { writeLink } from "../state/link";
import { problemOf } from "../state/notices";
import { START } from "../state/position";
import { current, params } from "../state/puzzle";
import { contents } from "../state/source";
import { isoToday } from "../state/today";
import { type Contents, mode } from "../state/work";
import { words } from "../words";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Message } from "./Message";
import { Switch } from "./Switch";

function Copyable({ label, text, action }: { label: string; text: string; action: string }) {
  const copied = useSignal<string | null>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  // Where the clipboard is refused, the text is at least selected.
  async function copy() {
    field.current?.select();
    copied.value = await navigator.clipboard?.writeText(text).then(
      () => text,
      () => null,
    );
  }
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <textarea ref={field} rows={2} readOnly value={text} />
      </label>
      <Button primary icon={copied.value === text ? "check" : "link"} onClick={copy}>
        {copied.value === text ? words().copied : action}
      </Button>
    </>
  );
}

/** Whoever opens the link tomorrow is to get the puzzle of today. */
function withItsDate(shared: Contents): Contents {
  const todays = params.peek().filter((param) => param.type === "date" && param.default === "today");
  const dates = Object.fromEntries(todays.map(({ name }) => [name, isoToday.peek()]));
  return { ...shared, params: { ...dates, ...shared.params } };
}

function Address() {
  const [address, problem] = [useSignal(""), useSignal<Problem | null>(null)];
  const source = current.value?.source;
  useEffect(() => {
    if (!source) return;
    quick.ask("export", { source, what: "export", format: "url", position: START }).then(
      (bytes) => {
        address.value = new TextDecoder().decode(bytes).trim();
      },
      (error) => {
        problem.value = { ...problemOf(error), severity: "info" };
      },
    );
  }, [source]);
  if (problem.value) return <Message problem={problem.value} />;
  return <Copyable label={words().address} text={address.value} action={words().copyAddress} />;
}

export function ShareDialog() {
  const [link, showsAnswer] = [useSignal<string | null>(""), useSignal(false)];
  const view = showsAnswer.value ? "solution" : mode.value === "write" ? "write" : "play";
  useEffect(() => {
    let isWanted = true;
    link.value = "";
    void writeLink(withItsDate(contents.value), view).then((written) => {
      if (isWanted) link.value = written;
    });
    return () => {
      isWanted = false;
    };
  }, [view]);

  if (link.value === null) return <Dialog title={words().share}>{words().tooLargeForLink}</Dialog>;
  return (
    <Dialog title={words().share}>
      <Switch label={words().linkShowsAnswer} state={showsAnswer} />
      <Copyable label={words().linkCarries} text={link.value} action={words().copy} />
      {location.protocol === "file:" && <p class="muted">{words().linkIsLocal}</p>}
      {current.value?.puzzle.exports.includes("url") && <Address />}
    </Dialog>
  );
}
