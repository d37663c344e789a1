// Runs one job to its end, and reports after each slice. Cancelling terminates the worker.

import { messageOf } from "../api/message.js";
import { initSync, JobHandle } from "../wasm/compactify.js";
import type { FromWorker, ToWorker } from "./messages.js";

function post(message: FromWorker): void {
  postMessage(message);
}

async function run({ module, name, request, file }: ToWorker): Promise<void> {
  initSync({ module });
  const job = new JobHandle(name, request);
  do {
    const [start, end] = job.wanted();
    const slice = start === undefined ? undefined : await file?.slice(start, end).arrayBuffer();
    const report: unknown = job.advance(new Uint8Array(slice ?? new ArrayBuffer(0)));
    post({ report, progress: job.progress() });
  } while (job.progress() < 1);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  run(data).catch((error: unknown) => {
    post({ error: messageOf(error) });
  });
});
