// Runs a script's statements one by one, and writes down what each has left. It needs neither
// Node nor a page.

import { StoryWriter } from "./format.js";
import { Glossary } from "./glossary.js";
import { IndexLog } from "./index-log.js";
import { DEFAULT_TIMEOUT_SECONDS } from "./limits.js";
import { equal, losesTuples } from "./read/page.js";
import { readTable, type Table } from "./read/table.js";
import { named, type Statement } from "./script/statements.js";
import type { Ask, Effect, Server } from "./server.js";
import { TransactionLog } from "./transaction-log.js";
import { watching } from "./watchdog.js";

/** Reading a table takes far less, unless a script has locked the catalogs. */
const SECONDS_TO_LOOK = 60;

export interface RunOptions {
  /** The seconds after which a statement that still runs or waits ends the recording. 15 by default. */
  timeout?: number | undefined;
  /** Ends the recording, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called before each statement, with how many are done and how many there are. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** The caller closes `server`, which also ends a statement that was given up on. */
export async function recordOn(
  server: Server,
  major: number,
  statements: Statement[],
  options: RunOptions,
): Promise<string> {
  const { isWritersOwn } = server;
  const { timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  const writer = new StoryWriter({ major, isWritersOwn, steps: statements.length });
  const [transactions, indexes, glossary] = [new TransactionLog(), new IndexLog(), new Glossary()];
  const unfound = new Set(statements.map(({ table }) => table));
  let table: Table | undefined;
  let firstError: string | undefined;

  for (const [step, statement] of statements.entries()) {
    options.onProgress?.(step, statements.length);
    const inTime = watching(server, statement, options.signal);
    const reply = await inTime(() => server.run(statement), timeout);
    const before = table;
    const read = async (ask: Ask): Promise<void> => {
      table = await readTable(ask, statement, before);
      const pages = changedPages(before, table);
      await transactions.update(ask, step, pages);
      await glossary.update(ask, table?.columns ?? [], pages, transactions);
    };
    await inTime(() => server.look(read), Math.max(timeout, SECONDS_TO_LOOK));
    server.vouchFor?.(statement, reply, effectOn(before, table));
    if (table !== before) indexes.update(step, table?.indexes ?? []);
    writer.step({ statement, reply, sessions: await server.openSessions(), table });
    if (table) for (const found of [undefined, statement.table]) unfound.delete(found);
    if (reply.error) firstError ??= `${named(statement)} failed: ${reply.error.message}.`;
  }
  if (unfound.size > 0) refuseTableless([...unfound].find(Boolean), firstError);
  return writer.finish(transactions, indexes.indexes, glossary.values);
}

function changedPages(before: Table | undefined, after: Table | undefined): Uint8Array[] {
  const pages = after?.blocks.map(({ page }) => page) ?? [];
  return pages.filter((page, block) => !equal(page, before?.blocks[block]?.page));
}

function effectOn(before: Table | undefined, after: Table | undefined): Effect {
  const shape = (table?: Table): string =>
    JSON.stringify([table?.name, table?.file, table?.columns]);
  const blocks = before?.blocks ?? [];
  return {
    removedTuples: blocks.some(({ page }, block) => losesTuples(page, after?.blocks[block]?.page)),
    neededExclusiveLock:
      before !== undefined &&
      (shape(before) !== shape(after) || (after?.blocks.length ?? 0) < blocks.length),
  };
}

function refuseTableless(wanted: string | undefined, firstError: string | undefined): never {
  const problem = wanted
    ? `The script has no table "${wanted}" where "-- table:" asks for it.`
    : "The script creates no table, so there is no page to show.";
  const remedy = "It starts in an empty database, and a temporary table does not count.";
  throw new Error(`${problem} ${firstError ?? remedy}`);
}
