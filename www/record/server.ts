// What the recorder needs of a PostgreSQL, be it PGlite or the writer's own.

import { KEPT_CHARACTERS, KEPT_NOTICES, KEPT_ROWS } from "./limits.js";
import type { Statement } from "./script/statements.js";

export type Cell = string | null;

/** All that a server answers to one statement. */
export interface Reply {
  /** Such as `UPDATE 3`. Empty after an error. */
  tag: string;
  columns: string[];
  /** The first few. */
  rows: Cell[][];
  rowCount: number;
  notices: string[];
  error?: { code: string; message: string; detail: string };
  /** The session afterwards: idle, in a transaction, or in one that has failed. */
  status: "I" | "T" | "E";
}

/** A session that is inside a transaction. */
export interface OpenSession {
  name: string;
  state: "open" | "failed" | "prepared";
  isolation: string;
  /** Zero until it writes. */
  xid: number;
  /** Of the snapshot that it keeps between statements. Zero if it keeps none. */
  xmin: number;
}

/** Runs a query of the recorder's own, and gives its rows. */
export type Ask = <Row>(query: string) => Promise<Row[]>;

/** What a step did to the table, for a server that must judge whether it could do so truly. */
export interface Effect {
  removedTuples: boolean;
  neededExclusiveLock: boolean;
}

export interface Server {
  readonly isWritersOwn: boolean;
  /** A statement that fails gives a reply. One that cannot be recorded throws. */
  run(statement: Statement): Promise<Reply>;
  /** Lets `read` see what the last statement left, unless that statement can have changed nothing. */
  look(read: (ask: Ask) => Promise<void>): Promise<void>;
  openSessions(): Promise<OpenSession[]>;
  /** Throws if real sessions would have led to another result. */
  vouchFor?(statement: Statement, reply: Reply, effect: Effect): void;
  /** The sessions that may hold a lock for which the running statement waits. */
  blockers(): Promise<string[]>;
}

/** The connection broke, or PGlite crashed. */
export class ServerLost extends Error {}

/** Gathers a reply from a server's messages, and holds no more of them than a story keeps. */
export class Replying {
  readonly reply: Reply = { tag: "", columns: [], rows: [], rowCount: 0, notices: [], status: "I" };
  readonly #keepsAll: boolean;

  constructor(keepsAll: boolean) {
    this.#keepsAll = keepsAll;
  }

  row(cells: Cell[]): void {
    this.reply.rowCount += 1;
    if (this.#keepsAll) this.reply.rows.push(cells);
    else if (this.reply.rows.length < KEPT_ROWS)
      this.reply.rows.push(cells.map((cell) => cell && shortened(cell)));
  }

  notice({ severity, message, detail }: ServerMessage): void {
    if (this.reply.notices.length === KEPT_NOTICES) return;
    this.reply.notices.push(`${severity}: ${message}${detail ? `\n${detail}` : ""}`);
  }

  error({ code = "", message = "", detail = "" }: ServerMessage): void {
    this.reply.error = { code, message, detail };
  }
}

type ServerMessage = { [field in "severity" | "code" | "message" | "detail"]?: string | undefined };

export function shortened(text: string): string {
  return text.length > KEPT_CHARACTERS ? `${text.slice(0, KEPT_CHARACTERS)}…` : text;
}

/** One connection. `keepsAll` is for the recorder's own queries. */
export type Send = (sql: string, keepsAll?: boolean) => Promise<Reply>;

/** Runs SQL of the recorder's own, which must succeed. */
export async function demand(send: Send, sql: string): Promise<Reply> {
  const reply = await send(sql, true);
  if (reply.error) throw new Error(`The recorder's own query failed: ${reply.error.message}.`);
  return reply;
}

export function asking(send: Send): Ask {
  return async (query) => {
    const { rows } = await demand(send, `SELECT pg_catalog.to_json(q) FROM (${query}) q`);
    return rows.map(([json]) => JSON.parse(json ?? "null"));
  };
}

/** `SHOW` takes no snapshot, so a transaction cannot tell that it was asked. */
export async function show(send: Send, setting: string): Promise<string> {
  return (await demand(send, `SHOW ${setting}`)).rows[0]?.[0] ?? "";
}

/** A string constant that means the same under any setting. */
export const literal = (text: string): string => `E'${text.replace(/['\\]/g, "$&$&")}'`;

/** Of built-in types whose values vary in length, and so can be handed over as a `bytea`. */
export const OUTPUT_FUNCTIONS = [
  "array_out",
  "bit_out",
  "cidr_out",
  "inet_out",
  "jsonb_out",
  "range_out",
  "tsvectorout",
  "varbit_out",
];

/**
 * Binds pageinspect's reader without creating the extension, which a script may want to do itself.
 * It copies a buffer as it is: no hint bit, no prune.
 */
export const SET_UP = [
  "CREATE SCHEMA compactify",
  "GRANT USAGE ON SCHEMA compactify TO PUBLIC",
  `CREATE FUNCTION compactify.raw_page(text, text, int4) RETURNS bytea
     LANGUAGE c STRICT SECURITY DEFINER AS '$libdir/pageinspect', 'get_raw_page_fork'`,
  ...OUTPUT_FUNCTIONS.map(
    (name) =>
      `CREATE FUNCTION compactify.${name}(bytea) RETURNS cstring LANGUAGE internal STRICT AS '${name}'`,
  ),
].join(";\n");
