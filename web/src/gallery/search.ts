/** `Yin-Yang`, `yin yang` and `ｙｉｎｙａｎｇ` are one name. */
const simplified = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_'’-]/g, "");

/** Whether each word of the query is in one of the names, in any order. */
export function matches(query: string, names: string[]): boolean {
  const known = names.map(simplified);
  return query.split(/\s+/).every((word) => known.some((name) => name.includes(simplified(word))));
}
