// The engine as part of the script, so that no bundler or server has to be told of another file.
// It is packed with xz, which is a quarter smaller than gzip.

import { XzReadableStream } from "xz-decompress";

export async function compile(): Promise<WebAssembly.Module> {
  const packed = atob((await import("#packed")).default);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  const stream = new XzReadableStream(new Blob([bytes]).stream());
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
