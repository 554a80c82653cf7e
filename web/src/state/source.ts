// What the engine is given of the open document, and the edits to its text and params.

import { computed, signal } from "@preact/signals";
import type { Param, Source } from "puzzle-engine";
import { edit } from "./edits";
import { hash } from "./hash";
import { isIsoDate, isoToday, today } from "./today";
import { type Contents, findShipped, textOf, work, workId } from "./work";

/** What `today` means to the open puzzle. It stands still for one that has no date, whose answers outlast midnight. */
export const puzzleDay = signal(today.peek());

/** A hash of each param's default, as the engine last read the text of the work with this id. */
const declared = signal({ id: "", defaults: {} as Record<string, string> });
const defaults = computed(() => (declared.value.id === workId.value ? declared.value.defaults : {}));

export function declare(params: Param[]) {
  const hashOf = (param: Param) => hash([param.type, param.default?.replace(/\s/g, "")]);
  declared.value = { id: workId.peek(), defaults: Object.fromEntries(params.map((it) => [it.name, hashOf(it)])) };
}

/**
 * The params that count. Two sorts stay in the document but give way: a date that was picked on an earlier day, and a
 * value whose default has since been edited, because whoever edits a default wants to see it.
 */
const paramsInForce = computed(() => {
  const { params, datedOn, defaults: setOver } = work.value;
  const isOldDate = (value: string) => datedOn !== null && datedOn !== isoToday.value && isIsoDate(value);
  const isOverruled = (name: string) =>
    [setOver[name], defaults.value[name]].every(Boolean) && setOver[name] !== defaults.value[name];
  return Object.fromEntries(Object.entries(params).filter(([name, value]) => !isOldDate(value) && !isOverruled(name)));
});

/** The text that a param is set to, if it is. */
export const settingOf = (name: string) =>
  Object.hasOwn(paramsInForce.value, name) ? paramsInForce.value[name] : undefined;

/** The same for texts that differ only in blank lines, lines of comment, or spaces at the ends of lines. */
export function textHash(text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd());
  return hash(lines.filter((line) => line !== "" && !line.trimStart().startsWith("//")));
}

/** The open puzzle as someone else would be given it: its start is in its text, and it has no params that gave way. */
export const contents = computed((): Contents => {
  const { name, title, shipped, text, files, original, start } = work.value;
  const started = start ? `${textOf(work.value).trimEnd()}\n\n${start.statements}` : text;
  return { name, title, shipped, text: started, params: paramsInForce.value, files, original };
});

export function sourceOf(of: Contents, day: Source["today"]): Source {
  const [{ name, params, files }, text] = [of, textOf(of)];
  const original = of.original?.textHash === textHash(text) ? of.original.file : null;
  return { name, text, params, files, today: day, original };
}

/** As text first, so that a move, which changes the work but not its source, wakes nothing that reads this. */
const sourceText = computed(() => JSON.stringify(sourceOf(contents.value, puzzleDay.value)));
export const source = computed(() => JSON.parse(sourceText.value) as Source);

/** `field` is set while it is being typed. */
export function setText(text: string, field?: string) {
  const { shipped, params, defaults: setOver } = work.peek();
  if (text === findShipped(shipped)?.text) return edit({ text: null, defaults: {} }, field);
  const present = Object.entries(defaults.peek()).filter(([name]) => Object.hasOwn(params, name));
  edit({ text, defaults: { ...Object.fromEntries(present), ...setOver } }, field);
}

function withEntry(table: Record<string, string>, name: string, value: string | null | undefined) {
  const { [name]: _, ...others } = table;
  return typeof value === "string" ? { ...table, [name]: value } : others;
}

/** `null` goes back to the default. `typed` is what is in its box, if it comes from one. */
export function setParam(name: string, value: string | null, typed?: string) {
  const now = work.peek();
  const part = {
    params: withEntry(now.params, name, value),
    typed: withEntry(now.typed, name, typed),
    defaults: withEntry(now.defaults, name, null),
  };
  edit(part, typed === undefined ? undefined : `param ${name}`);
}

export function setDate(name: string, iso: string | null) {
  const { params, defaults: setOver } = work.peek();
  const others = Object.entries(params).filter(([other, value]) => !isIsoDate(value) || settingOf(other) !== undefined);
  edit({
    params: withEntry(Object.fromEntries(others), name, iso),
    defaults: withEntry(setOver, name, null),
    datedOn: isoToday.peek(),
  });
}
