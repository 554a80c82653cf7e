// Colours for .puz text. They are only for the eye: the engine alone says what is valid.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const STATEMENT =
  /^(puzzle|about|names|group|clue|require|address|param|let|grid|pieces?|constraint|find|helper|rule|implied|try|pattern|prefer|sketch|m(ax|in)imi[sz]e|use|show)\b/i;
const OPERATOR_WORD = /^(if|then|else|for|in|and|or|not|implies|on|as)$/;
const NAME = /^[\p{L}\p{N}\p{M}_]+/u;

interface State {
  isInPicture: boolean;
  /** The last word or sign on this line, in lower case. */
  before: string;
}

function pictureToken(stream: StringStream, state: State): string {
  if (stream.eat(/[}｝]/)) state.isInPicture = false;
  else if (!stream.eat(/[./|]/)) {
    stream.next();
    return "atom";
  }
  return "punctuation";
}

function codeToken(stream: StringStream, state: State): string | null {
  if (state.before === "" && stream.match(STATEMENT)) return "keyword";
  if (stream.match(NAME)) {
    const word = stream.current();
    if (/^(\d+|true|false|today)$/.test(word)) return "number";
    if (OPERATOR_WORD.test(word)) return "keyword";
    return state.before === "constraint" || stream.peek() === "(" ? "typeName" : null;
  }
  state.isInPicture = /[{｛]/.test(stream.next() ?? "");
  return "punctuation";
}

const puz = StreamLanguage.define<State>({
  startState: () => ({ isInPicture: false, before: "" }),
  languageData: { commentTokens: { line: "//" } },
  token(stream, state) {
    if (stream.sol()) state.before = "";
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^("(\\.|[^"])*"?|“[^”"]*[”"]?)/)) return "string";
    const token = (state.isInPicture ? pictureToken : codeToken)(stream, state);
    state.before = stream.current().toLowerCase();
    return token;
  },
});

const classes = HighlightStyle.define(
  (["keyword", "string", "comment", "number", "atom", "typeName", "punctuation"] as const).map((name) => ({
    tag: tags[name],
    class: `token-${name.toLowerCase()}`,
  })),
);

export const puzLanguage = [puz, syntaxHighlighting(classes)];
