// All of a person's puzzles as one file, and back. The file has each document as storage has it.

import { isData, readDocument } from "./document";
import { hash } from "./hash";
import { NO_HISTORY } from "./history";
import { readWork, storedForm, type Work } from "./saved";
import { allWork, findWork, saveWork } from "./shelf";

const KIND = "puzzle-engine puzzles";

export function writeBackup(): string {
  const puzzles = allWork().map((work) => storedForm({ ...work, history: NO_HISTORY }));
  return JSON.stringify({ kind: KIND, puzzles });
}

/** By its first bytes, so that a large file of another sort is not read twice. */
export const isBackup = async (file: File) => (await file.slice(0, 200).text()).includes(`"${KIND}"`);

/** Null if it is damaged, or from a later version. */
export function readBackup(text: string): Work[] | null {
  try {
    const { puzzles } = JSON.parse(text);
    const read = (it: unknown) => (isData(it) ? readWork(String(it.id), JSON.stringify(it)) : null);
    const all = (puzzles as unknown[]).map(read);
    return all.every((work) => work !== null) ? all : null;
  } catch {
    return null;
  }
}

const fingerprint = (work: Work) => hash([work.shipped, readDocument({ ...work })]);

/** It replaces nothing: a puzzle that has changed since comes back beside itself. Gives the number that were new. */
export function bringBack(works: Work[]): number {
  const present = new Set(allWork().map(fingerprint));
  const missing = works.filter((work) => !present.has(fingerprint(work)));
  for (const work of missing) {
    let id = work.id.startsWith("own-") || work.id === work.shipped ? work.id : `own-${hash(work.id)}`;
    while (findWork(id)) id = `own-${hash([id, fingerprint(work)])}`;
    saveWork({ ...work, id });
  }
  return missing.length;
}
