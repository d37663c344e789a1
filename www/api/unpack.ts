// Undoes the packing of scripts/build/wasm.js.

import { XzReadableStream } from "xz-decompress";

export async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  // `Uint8Array.from` with a callback is much slower.
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const unpacked = new XzReadableStream(new Blob([packed]).stream());
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
