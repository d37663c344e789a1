// Gives up on a statement that blocks, runs on or takes its server down, and says which it was.

import { named, type Statement } from "./script/statements.js";
import { type Server, ServerLost } from "./server.js";

export function unlessAborted<Result>(
  work: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

const LATE = Symbol();

/** Gives a function that waits for work on behalf of `statement`, for so many seconds. */
export function watching(server: Server, statement: Statement, signal: AbortSignal | undefined) {
  return async <Result>(work: () => Promise<Result>, seconds: number): Promise<Result> => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<typeof LATE>((resolve) => {
      timer = setTimeout(() => resolve(LATE), seconds * 1000);
    });
    try {
      const result = await unlessAborted(Promise.race([work(), late]), signal);
      if (result !== LATE) return result;
      throw new Error(`${named(statement)} was ended after ${seconds} s. ${await whyLate(server)}`);
    } catch (error) {
      if (!(error instanceof ServerLost)) throw error;
      throw new Error(`${named(statement)} did not finish. ${error.message}`);
    } finally {
      clearTimeout(timer);
    }
  };
}

async function whyLate(server: Server): Promise<string> {
  const blockers = (await server.blockers()).map((name) => `"${name}"`).join(" or ");
  if (!blockers) return "Give it less to do, or allow more time with --timeout.";
  return (
    `It ${server.isWritersOwn ? "waits" : "may be waiting"} for a lock of the session ${blockers}, ` +
    "which cannot go on before it ends. End that transaction first."
  );
}
