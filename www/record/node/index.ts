// The entry `compactify/record`.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Answer } from "../pglite/engine.js";
import { type EngineWorker, recordOnPglite } from "../pglite/record.js";
import type { RunOptions } from "../recorder.js";
import { statementsOf } from "../script/statements.js";

export interface RecordOptions extends RunOptions {
  /** A server to record on instead of PGlite, such as `postgres://postgres@localhost:5432`. */
  connect?: string | undefined;
}

const LONGEST_TIMEOUT = 24 * 60 * 60;

/** Runs a script of SQL on a real PostgreSQL, and gives the text of its story's file. */
export async function record(sql: string, options: RecordOptions = {}): Promise<string> {
  const { connect, timeout } = options;
  if (timeout !== undefined && !(timeout > 0 && timeout <= LONGEST_TIMEOUT)) {
    throw new Error(
      `The timeout is in seconds, above 0 and up to a day, and cannot be ${timeout}.`,
    );
  }
  const statements = statementsOf(sql);
  if (connect === undefined) return recordOnPglite(startWorker(), statements, options);
  const { recordOnOwnServer } = await import("./scratch.js");
  return recordOnOwnServer(connect, statements, options);
}

function startWorker(): EngineWorker {
  // Flags such as --input-type are meant for the program, and a worker would refuse them.
  const worker = new Worker(new URL("./record-worker.js", import.meta.url), { execArgv: [] });
  const crashed = once(worker, "error").then(([error]) => ({ failure: `${error.message}.` }));
  return {
    request(request) {
      worker.postMessage(request);
      return Promise.race([
        new Promise<Answer>((resolve) => worker.once("message", resolve)),
        crashed,
      ]);
    },
    terminate: () => worker.terminate(),
  };
}
