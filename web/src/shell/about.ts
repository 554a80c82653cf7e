// What a puzzle is called, and what its file says of it.

import { type Contents, catalog, textOf } from "../state/work";
import { words } from "../words";

/** The first paragraph of the comment at the top of a file. */
function introduction(text: string): string {
  const lines = /^(?:\s*\/\/ *\S.*)+/.exec(text.slice(0, 2000))?.[0] ?? "";
  return lines
    .replace(/^\s*\/\/ ?/gm, "")
    .replaceAll("\n", " ")
    .trim();
}

/** A file that only uses a shipped puzzle has that one's title, and so its introduction. */
const shippedCalled = (title: string | null | undefined) =>
  catalog.value.find(({ titles }) => titles.includes(title ?? ""));

export function titleOf(contents: Contents, title: string | null | undefined): string {
  return title ? words().title(shippedCalled(title)?.name ?? "", title) : contents.name.replace(/\.\w+$/, "");
}

export function rulesOf(contents: Contents, title: string | null | undefined): string {
  const shipped = shippedCalled(title);
  return words().introduction(shipped?.name ?? "", introduction(textOf(contents)) || introduction(shipped?.text ?? ""));
}
