// One connection to the writer's server.

import pg from "pg";
import { type Reply, Replying, type Send, ServerLost } from "../server.js";

export interface Connection {
  send: Send;
  close(): Promise<void>;
}

const CONNECT_MILLISECONDS = 10_000;
const AS_TEXT = { getTypeParser: () => (value: string) => value } as pg.CustomTypesConfig;

export async function connect(config: pg.ClientConfig): Promise<Connection> {
  const client = new pg.Client({
    connectionTimeoutMillis: CONNECT_MILLISECONDS,
    application_name: "compactify",
    ...config,
    password: config.password || process.env.PGPASSWORD || refusePasswordless,
  });
  // A connection that breaks while idle says so again at its next query.
  client.on("error", () => {});
  try {
    await client.connect();
  } catch (error) {
    await client.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot connect to the server: ${message || code}.`);
  }
  return {
    send: (sql, keepsAll = false) => send(client, sql, keepsAll),
    close: () => client.end(),
  };
}

/** The driver calls this only if the server asks for a password. */
function refusePasswordless(): never {
  throw new Error("it asks for a password. Put one in the URL or in PGPASSWORD");
}

function send(client: pg.Client, text: string, keepsAll: boolean): Promise<Reply> {
  const replying = new Replying(keepsAll);
  const { reply } = replying;
  const notice = replying.notice.bind(replying);
  const complete = (message: { text: string }): void => {
    reply.tag = message.text;
  };
  client.on("notice", notice);
  client.connection.on("commandComplete", complete);

  const answered = new Promise<Reply>((resolve, reject) => {
    // With a listener for rows, the driver gathers none itself.
    const query = new pg.Query({ text, rowMode: "array", types: AS_TEXT } as pg.QueryArrayConfig);
    query.on("row", (cells) => replying.row(cells as never));
    query.on("end", (result) => {
      reply.columns = result.fields?.map(({ name }) => name) ?? [];
    });
    query.on("error", (error) => {
      if (error instanceof pg.DatabaseError && error.severity !== "FATAL") replying.error(error);
      else reject(new ServerLost(`The connection to the server broke: ${error.message}.`));
    });
    // The driver reports an error before the server has said what state it leaves the session in.
    client.connection.once("readyForQuery", ({ status }) =>
      resolve(Object.assign(reply, { status })),
    );
    client.query(query);
  });
  return answered.finally(() => {
    client.off("notice", notice);
    client.connection.off("commandComplete", complete);
  });
}
