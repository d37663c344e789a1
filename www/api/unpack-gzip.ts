// Undoes one of the packings of scripts/build/pack.js.

import { streamOf } from "./base64.js";

export function unpack(base64: string): Promise<ArrayBuffer> {
  return new Response(streamOf(base64).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
