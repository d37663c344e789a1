// Records on a PGlite of the script's own, in a worker that is ended afterwards.

import { type RunOptions, recordOn } from "../recorder.js";
import type { Statement } from "../script/statements.js";
import { type Send, ServerLost, show } from "../server.js";
import { unlessAborted } from "../watchdog.js";
import type { Answer, Request } from "./engine.js";
import { SharedConnection } from "./sessions.js";

/** A worker that runs `engine`. It has one request at a time. */
export interface EngineWorker {
  request(request: Request): Promise<Answer>;
  terminate(): unknown;
}

/** The files that initdb made. Starting from them takes a fraction of the time that it does. */
let freshCluster: Blob | undefined;

export async function recordOnPglite(
  worker: EngineWorker,
  statements: Statement[],
  options: RunOptions,
): Promise<string> {
  async function request(request: Request): Promise<Exclude<Answer, { failure: string }>> {
    const answer = await worker.request(request);
    if ("failure" in answer) throw new ServerLost(`PGlite stopped: ${answer.failure}`);
    return answer;
  }
  const send: Send = async (sql, keepsAll = false) => {
    const answer = await request({ sql, keepsAll });
    if ("reply" in answer) return answer.reply;
    throw new Error("PGlite answered out of turn.");
  };

  try {
    const started = await unlessAborted(
      request({ start: { cluster: freshCluster } }),
      options.signal,
    );
    if ("cluster" in started) freshCluster ??= started.cluster;
    const major = Number.parseInt(await show(send, "server_version"), 10);
    return await recordOn(new SharedConnection(send), major, statements, options);
  } finally {
    await worker.terminate();
  }
}
