// PGlite itself. This runs in a worker, because a statement that waits for a lock never returns.

import { type messages, PGlite, type PGliteOptions, protocol } from "@electric-sql/pglite";
import { MAX_SESSIONS } from "../limits.js";
import { type Reply, Replying, SET_UP } from "../server.js";

export type Request =
  { start: { cluster?: Blob | undefined } } | { sql: string; keepsAll: boolean };
export type Answer = { cluster: Blob } | { reply: Reply } | { failure: string };

/** Answers requests. `options` says where this platform has PGlite's files and extensions. */
export function engine(options: PGliteOptions): (request: Request) => Promise<Answer> {
  let database: PGlite;

  async function start(cluster: Blob | undefined): Promise<Blob> {
    // Room for every session to be parked, and for as many that a script prepares itself.
    const setting = `max_prepared_transactions=${2 * MAX_SESSIONS}`;
    const startParams = [...PGlite.defaultStartParams, "-c", setting];
    database = await PGlite.create({ ...options, startParams, loadDataDir: cluster });
    const fresh = cluster ?? (await database.dumpDataDir("none"));
    await database.exec(SET_UP);
    return fresh;
  }

  return async (request) => {
    try {
      if ("start" in request) return { cluster: await start(request.start.cluster) };
      return { reply: await send(database, request.sql, request.keepsAll) };
    } catch (error) {
      return { failure: error instanceof Error ? error.message : String(error) };
    }
  };
}

async function send(database: PGlite, sql: string, keepsAll: boolean): Promise<Reply> {
  const replying = new Replying(keepsAll);
  const { reply } = replying;
  const query = protocol.serialize.query(sql);
  for (const message of (await database.execProtocol(query, { throwOnError: false })).messages) {
    switch (message.name) {
      case "rowDescription":
        reply.columns = (message as messages.RowDescriptionMessage).fields.map(({ name }) => name);
        break;
      case "dataRow":
        replying.row((message as messages.DataRowMessage).fields);
        break;
      case "commandComplete":
        reply.tag = (message as messages.CommandCompleteMessage).text;
        break;
      case "notice":
        replying.notice(message as messages.NoticeMessage);
        break;
      case "error":
        replying.error(message as messages.DatabaseError);
        break;
      case "readyForQuery":
        reply.status = (message as messages.ReadyForQueryMessage).status as Reply["status"];
        break;
    }
  }
  return reply;
}
