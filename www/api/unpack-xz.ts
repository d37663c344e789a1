// Undoes the packing of scripts/build/wasm.js.

import { XzReadableStream } from "xz-decompress";

export async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  // A blob's stream would go by way of another process.
  const packed = new ReadableStream({
    start(controller) {
      controller.enqueue(decode(base64));
      controller.close();
    },
  });
  return new Uint8Array(await new Response(new XzReadableStream(packed)).arrayBuffer());
}

function decode(base64: string): Uint8Array {
  const { fromBase64 } = Uint8Array as { fromBase64?: (text: string) => Uint8Array };
  if (fromBase64) return fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  // `Uint8Array.from` with a callback is much slower.
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
