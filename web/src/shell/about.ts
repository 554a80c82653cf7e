// What a puzzle is called, and what its file says of it.

import { allWork } from "../state/shelf";
import { type Contents, catalog, findShipped } from "../state/work";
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

export function titleOf(contents: Contents, read: string | null | undefined): string {
  if (contents.title) return contents.title;
  // A shipped puzzle has its title even while its clues are refused.
  const title = read === undefined ? findShipped(contents.shipped)?.title : read;
  return title ? words().title(shippedCalled(title)?.name ?? "", title) : contents.name.replace(/\.\w+$/, "");
}

/** For a list of puzzles that have not been read, in which several of one genre must be told apart. */
export function shelfTitle(contents: Contents): string {
  // A new puzzle's file has the name of its pattern, and then its seed.
  const [, stem = null, seed] = /^(.+)-(\d+)\.puz$/.exec(contents.name) ?? [];
  const pattern = contents.title ? undefined : findShipped(stem);
  if (pattern) return `${words().title(pattern.name, pattern.title)} #${seed}`;
  const written = /^\s*puzzle\s+"([^"\\]+)"/m.exec(contents.text ?? "")?.[1];
  const isGenre = catalog.value.some(({ names }) => names.includes(written ?? ""));
  return titleOf(contents, written && !isGenre ? written : undefined);
}

/** The stem, with the first number that no puzzle on the shelf has. */
export function uniqueTitle(stem: string): string {
  const taken = new Set(allWork().map(({ title }) => title));
  let number = 1;
  while (taken.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** The paragraphs that say what to do. A person's own file may say it in a comment, alone or beside what it uses. */
export function rulesOf(contents: Contents, about: string[]): string[] {
  return [introduction(contents.text ?? ""), words().sentences(about)].filter((paragraph) => paragraph !== "");
}
