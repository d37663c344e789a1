// For `crate/kit/src/share/packed.rs`, in a light script. A browser's own zlib is asynchronous.

import { unzlibSync, zlibSync } from "fflate";

export function deflate(bytes: Uint8Array): Uint8Array {
  return zlibSync(bytes, { level: 9 });
}

/** The first `most` bytes. It does not test the checksum. */
export function inflate(packed: Uint8Array, most: number): Uint8Array {
  return unzlibSync(packed, { out: new Uint8Array(most) });
}
