// The forms in which work and settings are kept in the browser, and how older ones are read.

import type { Original } from "puzzle-engine";
import {
  type Data,
  type Document,
  isData,
  isListOf,
  isText,
  oneOf,
  readDocument,
  textOrNull,
  textsOf,
} from "./document";
import { type History, readHistory } from "./history";

const VERSION = 2;
const PREFIX = "puzzle-engine/";
const [WORK, SETTINGS, TAB] = [`${PREFIX}work/`, `${PREFIX}settings`, `${PREFIX}tab`];

export const MODES = ["solution", "play", "clues", "write"] as const;
export type Mode = (typeof MODES)[number];

/** One puzzle: its document, that document's history, and where it came from. */
export interface Work extends Document {
  /** A shipped puzzle's name, or `own-` and a hash. */
  id: string;
  /** The shipped puzzle that it started as. */
  shipped: string | null;
  /** The file that it was converted from, if that says more, and a hash of the text that it gave. */
  original: { file: Original; textHash: string } | null;
  /** The view that it opens in, until another is picked. */
  mode: Mode;
  history: History;
}

/** What all tabs share. Each tab has its own `Tab`, and a new one starts from `current` and `views`. */
export interface Settings {
  current: string | null;
  /** The view in which each puzzle was left. */
  views: Record<string, string>;
  language: "en" | "zh" | null;
  theme: "light" | "dark" | null;
  marksBreaches: boolean;
}

export interface Tab {
  id: string;
  mode: Mode;
}

type Area = "localStorage" | "sessionStorage";

/** Storage may be switched off, and then even naming it throws. */
function readText(key: string, area: Area = "localStorage"): string | null {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

function parsed(text: string | null): Data {
  try {
    const data: unknown = JSON.parse(text ?? "");
    return isData(data) ? data : {};
  } catch {
    return {};
  }
}

/** Version 1 kept each position as a pair with its board's hash, and had none of the fields that may be empty. */
function fromVersion1(data: Data): Data {
  const pairs: unknown[] = Array.isArray(data.positions) ? data.positions : [];
  const positions = pairs.filter(Array.isArray).map(([board, position]) => ({ board, day: "", position }));
  return { ...data, positions };
}

/** Empty if it is damaged, or from a later version. */
function readable(text: string | null): Data {
  const data = parsed(text);
  if (data.version === 1) return fromVersion1(data);
  return data.version === VERSION ? data : {};
}

export const storedForm = (data: object) => ({ version: VERSION, ...data });

/** False if it was not kept. What a later version of the page wrote is never replaced. */
function write(key: string, data: object, area: Area = "localStorage"): boolean {
  if (Number(parsed(readText(key, area)).version) > VERSION) return false;
  try {
    window[area].setItem(key, JSON.stringify(storedForm(data)));
    return true;
  } catch {
    return false;
  }
}

export function readOriginal(data: unknown): Work["original"] {
  if (!isData(data) || !isText(data.textHash) || !isData(data.file)) return null;
  const { name, bytes, problem } = data.file;
  if (!isText(name) || !isListOf(bytes, Number.isInteger)) return null;
  return { file: { name, bytes: bytes as number[], problem: textOrNull(problem) }, textHash: data.textHash };
}

/** As text, so that a change by another tab can be told from none. */
export const storedWork = (id: string) => readText(WORK + id);

export function readWork(id: string, stored: string | null): Work | null {
  const data = readable(stored);
  if (!isText(data.name)) return null;
  return {
    id,
    shipped: textOrNull(data.shipped),
    original: readOriginal(data.original),
    mode: oneOf(MODES, data.mode) ?? "play",
    ...readDocument(data),
    history: readHistory(data.history),
  };
}

export const writeWork = (work: Work) => write(WORK + work.id, work);

export function eraseWork(id: string) {
  if (storedWork(id) !== null) localStorage.removeItem(WORK + id);
}

export function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(WORK) ? [key.slice(WORK.length)] : []));
  } catch {
    return [];
  }
}

export function loadSettings(): Settings {
  const data = readable(readText(SETTINGS));
  return {
    current: textOrNull(data.current),
    views: textsOf(data.views),
    language: oneOf(["en", "zh"] as const, data.language),
    theme: oneOf(["light", "dark"] as const, data.theme),
    marksBreaches: data.marksBreaches !== false,
  };
}

/** The others are read again first, since another tab may have changed them. */
export const saveSettings = (change: Partial<Settings>) => write(SETTINGS, { ...loadSettings(), ...change });

export function loadTab(): Tab | null {
  const data = readable(readText(TAB, "sessionStorage"));
  return isText(data.id) ? { id: data.id, mode: oneOf(MODES, data.mode) ?? "play" } : null;
}

export const saveTab = (tab: Tab) => write(TAB, tab, "sessionStorage");
