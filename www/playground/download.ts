// Fetches PGlite from the site itself, once, when the first script is run.

import type { PGliteOptions } from "@electric-sql/pglite";

/** Set by the build: each file's name, and its size as it is sent. */
declare const PGLITE_FILES: Record<"pglite.wasm" | "initdb.wasm" | "pglite.data", number>;

export type PgliteFiles = Required<
  Pick<PGliteOptions, "pgliteWasmModule" | "initdbWasmModule" | "fsBundle">
>;

export const TOTAL_BYTES = Object.values(PGLITE_FILES).reduce((sum, size) => sum + size);

let kept: PgliteFiles | undefined;

export async function pgliteFiles(
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<PgliteFiles> {
  if (kept) return kept;
  let received = 0;
  async function unpacked(name: keyof typeof PGLITE_FILES): Promise<Blob> {
    // They are gzipped under a name of our own, so that no host packs or unpacks them on the way.
    const { ok, status, body } = await fetch(`dist/${name}.packed`, { signal });
    if (!ok || !body) throw new Error(`The site answered ${status} for ${name}.packed.`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        received += chunk.length;
        if (!signal.aborted) onProgress(received);
        controller.enqueue(chunk);
      },
    });
    return new Response(
      body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")),
    ).blob();
  }
  const compiled = async (blob: Blob) => WebAssembly.compile(await blob.arrayBuffer());

  onProgress(0);
  const [pgliteWasmModule, initdbWasmModule, fsBundle] = await Promise.all([
    unpacked("pglite.wasm").then(compiled),
    unpacked("initdb.wasm").then(compiled),
    unpacked("pglite.data"),
  ]);
  kept = { pgliteWasmModule, initdbWasmModule, fsBundle };
  return kept;
}
