// The puzzle's text, its problems, and the picture that follows it.

import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Location } from "puzzle-engine";
import { Button } from "../shell/Button";
import { Message } from "../shell/Message";
import { problems } from "../state/puzzle";
import { language } from "../state/settings";
import { setText } from "../state/source";
import { findShipped, textOf, work } from "../state/work";
import { words } from "../words";
import { diagnostics, locationIn, rangeOf } from "./diagnostics";
import { createEditor, showText } from "./editor";
import { Preview } from "./Preview";

const MOST_PROBLEMS_LISTED = 8;

export function WriteView() {
  const [holder, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView | null>(null)];
  const original = findShipped(work.value.shipped)?.text;
  const text = textOf(work.value);

  useLayoutEffect(() => {
    if (!holder.current) return;
    const view = createEditor(holder.current, text, words().text, (typed) => setText(typed, "text"));
    editor.current = view;
    const unsubscribe = problems.subscribe((all) =>
      view.dispatch(setDiagnostics(view.state, diagnostics(view.state, work.peek().name, all))),
    );
    return () => {
      unsubscribe();
      view.destroy();
    };
  }, [language.value]);

  useLayoutEffect(() => {
    if (editor.current) showText(editor.current, textOf(work.peek()));
  }, [text]);

  function goTo(location: Location) {
    const view = editor.current;
    view?.dispatch({ selection: { anchor: rangeOf(view.state, location).from }, scrollIntoView: true });
    view?.focus();
  }

  return (
    <div class="halves">
      <div class="tools">
        <div class="editor" ref={holder} />
        {problems.value.slice(0, MOST_PROBLEMS_LISTED).map((problem) => {
          const location = locationIn(work.value.name, problem);
          const steps = problem.locations.map(({ label }) => label).filter(Boolean);
          return (
            <Message key={problem} problem={{ ...problem, hint: [problem.hint, ...steps].filter(Boolean).join(" · ") }}>
              {location && <Button onClick={() => goTo(location)}>{words().line(location.start[0])}</Button>}
            </Message>
          );
        })}
        {original !== undefined && work.value.text !== null && (
          <div class="row">
            <Button icon="undo" onClick={() => setText(original)}>
              {words().restore}
            </Button>
          </div>
        )}
      </div>
      <Preview />
    </div>
  );
}
