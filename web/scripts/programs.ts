import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path that an environment variable gives, or else that of the first of these programs on the PATH. */
export function findProgram(variable: string, names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? places.find((place) => existsSync(place));
}
