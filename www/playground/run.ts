// Records a script in the browser, and says how far that has come.

import { type EngineWorker, recordOnPglite } from "../record/pglite/record.js";
import { statementsOf } from "../record/script/statements.js";
import { type PgliteFiles, pgliteFiles, TOTAL_BYTES } from "./download.js";

/** `share` is from 0 to 1, where it is known. */
export type Report = (doing: string, share?: number) => void;

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export async function run(sql: string, signal: AbortSignal, report: Report): Promise<string> {
  const statements = statementsOf(sql);
  if (location.protocol === "file:") {
    throw new Error("A page that is opened from the disk cannot load PostgreSQL. Serve the site.");
  }
  const files = await pgliteFiles(signal, (bytes) =>
    report(`Downloading PostgreSQL, ${megabytes(TOTAL_BYTES)} MB…`, bytes / TOTAL_BYTES),
  ).catch((error) => {
    throw new Error(`PostgreSQL could not be downloaded. ${error.message}`);
  });
  report("Starting PostgreSQL…");
  return recordOnPglite(startWorker(files), statements, {
    signal,
    onProgress: (done, total) => report(`Running statement ${done + 1} of ${total}…`, done / total),
  });
}

function startWorker(files: PgliteFiles): EngineWorker {
  const worker = new Worker("dist/worker.js", { type: "module" });
  worker.postMessage(files);
  return {
    request: (request) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) =>
          resolve({ failure: message ?? "Its worker did not load." });
        worker.postMessage(request);
      }),
    terminate: () => worker.terminate(),
  };
}
