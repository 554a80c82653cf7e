// What a puzzle is called, and what its file says of it.

import { type Contents, catalog } from "../state/work";
import { words } from "../words";

/** The first paragraph of the comment at the top of a file. */
function introduction(text: string): string {
  const lines = /^(?:\s*\/\/ *\S.*)+/.exec(text.slice(0, 2000))?.[0] ?? "";
  return lines
    .replace(/^\s*\/\/ ?/gm, "")
    .replaceAll("\n", " ")
    .trim();
}

/** A file that only uses a shipped puzzle has that one's title. */
const shippedCalled = (title: string | null | undefined) => catalog.value.find((shipped) => shipped.title === title);

export function titleOf(contents: Contents, title: string | null | undefined): string {
  return title ? words().title(shippedCalled(title)?.name ?? "", title) : contents.name.replace(/\.\w+$/, "");
}

/** The paragraphs that say what to do. A person's own file may say it in a comment, alone or beside what it uses. */
export function rulesOf(contents: Contents, about: string[]): string[] {
  return [introduction(contents.text ?? ""), words().sentences(about)].filter((paragraph) => paragraph !== "");
}
