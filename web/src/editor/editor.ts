// CodeMirror, set up for .puz files. It has no history of its own, since the document's serves every view.

import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { spliceBetween } from "../state/history";
import { words } from "../words";
import { puzLanguage } from "./language";

export function createEditor(parent: HTMLElement, text: string, label: string, onChange: (text: string) => void) {
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      drawSelection(),
      highlightActiveLine(),
      highlightSpecialChars(),
      bracketMatching(),
      indentUnit.of("  "),
      keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      puzLanguage,
      EditorState.phrases.of(words().editorPhrases),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const isEcho = transactions.every((transaction) => transaction.annotation(Transaction.remote));
        if (docChanged && !isEcho) onChange(state.doc.toString());
      }),
    ],
  });
}

/** For a change that was not typed here, such as an undo. The cursor goes to it. */
export function showText(view: EditorView, text: string) {
  const [from, removed, insert] = spliceBetween(view.state.doc.toString(), view.state.toText(text).toString());
  if (!removed && !insert) return;
  view.dispatch({
    changes: { from, to: from + removed.length, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    annotations: Transaction.remote.of(true),
  });
}
