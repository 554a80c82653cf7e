// A link that carries a puzzle and its params. All of it is after the `#`, which a browser sends to no server.

import { isData, oneOf, textOrNull, textsOf } from "./document";
import { MODES, type Mode, readOriginal } from "./saved";
import { type Contents, findShipped } from "./work";

const MARK = "#v1=";
/** A short link could otherwise unpack to more than the page can hold. */
const MOST_UNPACKED_BYTES = 4 << 20;

/** The part from the `#`, if the text is one of this page's links, wherever that page was. */
export const fragmentOf = (text: string) => /^[^\s#]*(#v\d+=\S*)$/.exec(text.trim())?.[1];

async function through(bytes: BlobPart, transform: CompressionStream | DecompressionStream) {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MOST_UNPACKED_BYTES) throw new RangeError("the link holds too much");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(transform).pipeThrough(limit);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Null if the puzzle is too large for a link. */
export async function writeLink({ original, title, ...rest }: Contents, mode: Mode): Promise<string | null> {
  const json = new TextEncoder().encode(
    JSON.stringify({ ...rest, title: title ?? undefined, original: original ?? undefined, mode }),
  );
  if (json.length > MOST_UNPACKED_BYTES) return null;
  const packed = await through(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null if it is damaged, or from a later version. */
export async function readLink(fragment: string): Promise<{ contents: Contents; mode: Mode } | null> {
  if (!fragment.startsWith(MARK)) return null;
  try {
    const base64 = fragment.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const data: unknown = JSON.parse(
      new TextDecoder().decode(await through(packed, new DecompressionStream("deflate"))),
    );
    if (!isData(data)) return null;
    const [shipped, text] = [findShipped(textOrNull(data.shipped))?.name ?? null, textOrNull(data.text)];
    if (shipped === null && text === null) return null;
    const name = textOrNull(data.name) ?? "puzzle.puz";
    const [params, files] = [textsOf(data.params), textsOf(data.files)];
    const contents = {
      name,
      title: textOrNull(data.title),
      shipped,
      text,
      params,
      files,
      original: readOriginal(data.original),
    };
    return { contents, mode: oneOf(MODES, data.mode) ?? "play" };
  } catch {
    return null;
  }
}
