// Records on the writer's server, in a database that exists only for as long as that takes.

import { randomBytes } from "node:crypto";
import type { ClientConfig } from "pg";
import { parseIntoClientConfig } from "pg-connection-string";
import { BLCKSZ } from "../read/page.js";
import { preparedTransactions } from "../read/prepared.js";
import { type RunOptions, recordOn } from "../recorder.js";
import type { Statement } from "../script/statements.js";
import { asking, demand, literal, SET_UP, type Send, show } from "../server.js";
import { type Connection, connect } from "./connection.js";
import { RealSessions } from "./sessions.js";

const OLDEST_MAJOR = 13;
/** Limits that the server sets for its users, and that would end a session left open on purpose. */
const LIFT_LIMITS = `
  SELECT set_config(name, '0', false) FROM pg_settings
  WHERE name IN ('idle_in_transaction_session_timeout', 'idle_session_timeout', 'transaction_timeout')`;

export async function recordOnOwnServer(
  url: string,
  statements: Statement[],
  options: RunOptions,
): Promise<string> {
  const config = configOf(url);
  const scratch = { ...config, database: `compactify_${randomBytes(6).toString("hex")}` };
  const connections: Connection[] = [];
  async function open(config: ClientConfig): Promise<Send> {
    const connection = await connect(config);
    connections.push(connection);
    await demand(connection.send, LIFT_LIMITS);
    return connection.send;
  }

  try {
    const admin = await open(config);
    const major = await majorOf(admin);
    await createDatabase(admin, scratch.database);
    try {
      const watcher = await open(scratch);
      await setUp(watcher);
      const server = new RealSessions(watcher, () => open(scratch));
      return await recordOn(server, major, statements, options);
    } finally {
      await dropDatabase(admin, scratch.database, () => open(scratch));
    }
  } finally {
    await Promise.all(connections.map(({ close }) => close()));
  }
}

/** No message repeats the URL, which may hold a password. */
function configOf(url: string): ClientConfig {
  const remedy = "Write it as postgres://user:password@host:5432/database.";
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new Error(`The connection string is no URL. ${remedy}`);
  try {
    return parseIntoClientConfig(url);
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof URIError)) throw error;
    throw new Error(`The connection string is malformed. ${remedy}`);
  }
}

async function majorOf(send: Send): Promise<number> {
  const major = Number.parseInt(await show(send, "server_version"), 10);
  if (major < OLDEST_MAJOR) {
    throw new Error(
      `The server is PostgreSQL ${major}, and a story needs ${OLDEST_MAJOR} or later.`,
    );
  }
  if (Number(await show(send, "block_size")) !== BLCKSZ) {
    throw new Error("The server was built with pages of another size than 8 kB.");
  }
  if ((await show(send, "is_superuser")) !== "on") {
    throw new Error("Only a superuser may read raw pages. Connect as one, or record on PGlite.");
  }
  return major;
}

async function createDatabase(admin: Send, name: string): Promise<void> {
  const create = `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'UTF8'`;
  const isUtf8 = (await show(admin, "server_encoding")) === "UTF8";
  // The locale of a server in another encoding may not go with UTF-8.
  const { error } = await admin(isUtf8 ? create : `${create} LOCALE 'C'`);
  if (error) throw new Error(`Cannot create a scratch database: ${error.message}.`);
}

async function setUp(watcher: Send): Promise<void> {
  const { error } = await watcher(SET_UP);
  if (!error) return;
  throw new Error(
    `Cannot read pages on this server: ${error.message}. It needs the pageinspect module, ` +
      "which some systems ship as postgresql-contrib.",
  );
}

async function dropDatabase(admin: Send, name: string, enter: () => Promise<Send>): Promise<void> {
  const drop = `DROP DATABASE ${name} WITH (FORCE)`;
  if (!(await admin(drop)).error) return;

  // Even FORCE yields to a prepared transaction, which can only be ended from within.
  const inside = await enter();
  for (const prepared of await preparedTransactions(asking(inside))) {
    await inside(`ROLLBACK PREPARED ${literal(prepared.name)}`);
  }
  const { error } = await admin(drop);
  if (error) throw new Error(`Cannot drop the scratch database ${name}: ${error.message}.`);
}
