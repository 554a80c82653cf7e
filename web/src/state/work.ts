// Which puzzle this tab has open, and in which view. Looking at a puzzle writes nothing to it; edits.ts changes it.

import { batch, computed, signal } from "@preact/signals";
import type { Shipped } from "puzzle-engine";
import { oneOf, readDocument } from "./document";
import { hash } from "./hash";
import { NO_HISTORY } from "./history";
import { loadSettings, loadTab, MODES, type Mode, saveSettings, saveTab, type Work } from "./saved";
import { deleteWork, findWork, saveWork } from "./shelf";
import { isIsoDate } from "./today";

/** What makes a puzzle, without what has been done with it. */
export type Contents = Pick<Work, "name" | "title" | "shipped" | "text" | "params" | "files" | "original">;

export const catalog = signal<Shipped[]>([]);
export const findShipped = (name: string | null) => catalog.value.find((shipped) => shipped.name === name);

export function contentsOfShipped(name: string): Contents {
  return { name: `${name}.puz`, title: null, shipped: name, text: null, params: {}, files: {}, original: null };
}

export const contentsOfText = (name: string, text: string): Contents => ({
  ...contentsOfShipped(""),
  name,
  shipped: null,
  text,
});

export const textOf = ({ text, shipped }: Contents) => text ?? findShipped(shipped)?.text ?? "";

export const isOwn = ({ id }: Work) => id.startsWith("own-");

/** Whether it is another puzzle than it came as. Playing it, or picking a date, does not make it so. */
export const isEdited = ({ text, params, start }: Work) =>
  text !== null || start !== null || Object.values(params).some((value) => !isIsoDate(value));

const fresh = (id: string, contents: Contents, mode: Mode): Work => ({
  id,
  ...readDocument({}),
  ...contents,
  mode,
  history: NO_HISTORY,
});

export const work = signal(fresh("calendar", contentsOfShipped("calendar"), "solution"));
export const workId = computed(() => work.value.id);
export const mode = signal<Mode>("solution");

export function showView(view: Mode) {
  const id = workId.peek();
  mode.value = view;
  saveTab({ id, mode: view });
  saveSettings({ current: id, views: { ...loadSettings().views, [id]: view } });
}

/** In the view that it was left in, unless `view` says otherwise. */
export function openWork(found: Work, view?: Mode) {
  batch(() => {
    work.value = found;
    showView(view ?? oneOf(MODES, loadSettings().views[found.id]) ?? found.mode);
  });
}

/** A shipped puzzle is in storage only once it has been changed. It starts on the empty board, to give nothing away. */
function workCalled(id: string): Work | null {
  return findWork(id) ?? (findShipped(id) ? fresh(id, contentsOfShipped(id), "play") : null);
}

/** False if there is no such puzzle. */
export function openById(id: string, view?: Mode): boolean {
  const found = workCalled(id);
  if (found) openWork(found, view);
  return found !== null;
}

/** After a reload, what this tab had open; in a new tab, what any tab opened last. */
export function openLast() {
  const tab = loadTab();
  if (tab && openById(tab.id, tab.mode)) return;
  if (!openById(loadSettings().current ?? "")) openById("calendar", "solution");
}

/** It never replaces other work. The same contents lead back to the same work, unless that has been edited since. */
export function openContents(contents: Contents, view: Mode) {
  const identity = (it: Contents) =>
    hash([it.name, it.shipped, it.text, it.params, it.files, ...(it.title ? [it.title] : [])]);
  const isAsShipped = contents.shipped !== null && identity(contents) === identity(contentsOfShipped(contents.shipped));
  const isSame = (found: Work) =>
    identity(found) === identity(contents) && !found.start && hash(found.original) === hash(contents.original);
  let id = isAsShipped && contents.shipped ? contents.shipped : `own-${identity(contents)}`;
  for (let found = workCalled(id); found; found = workCalled(id)) {
    if (isSame(found)) return openWork(found, view);
    id = `own-${hash([id, identity(contents)])}`;
  }
  const made = fresh(id, contents, view);
  saveWork(made);
  openWork(made, view);
}

/** The open puzzle, with all that has been done in it, as one of the person's own. */
export function openCopy(title: string) {
  const copy = { ...work.peek(), id: `own-${hash([title, Date.now()])}`, title, history: NO_HISTORY };
  saveWork(copy);
  openWork(copy, mode.peek());
}

/** A shipped puzzle goes back to how it came. */
export function removeWork(id: string) {
  const { [id]: _, ...views } = loadSettings().views;
  saveSettings({ views });
  deleteWork(id);
  if (id === workId.peek() && !openById(id)) openById("calendar");
}
