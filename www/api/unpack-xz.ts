// Undoes one of the packings of scripts/build/pack.js.

import { XzReadableStream } from "xz-decompress";
import { streamOf } from "./base64.js";

export function unpack(base64: string): Promise<ArrayBuffer> {
  return new Response(new XzReadableStream(streamOf(base64))).arrayBuffer();
}
