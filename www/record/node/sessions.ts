// Real sessions on the writer's server: a connection for each, and one more that watches.

import { preparedTransactions } from "../read/prepared.js";
import type { Statement } from "../script/statements.js";
import type { Ask, OpenSession, Reply, Send, Server } from "../server.js";
import { asking, show } from "../server.js";
import { Transaction } from "../transaction.js";

interface Session {
  name: string;
  send: Send;
  pid: number;
  transaction: Transaction;
}

export class RealSessions implements Server {
  readonly isWritersOwn = true;
  readonly #watcher: Send;
  readonly #ask: Ask;
  readonly #open: () => Promise<Send>;
  readonly #sessions: Session[] = [];
  #current: Session | undefined;

  constructor(watcher: Send, open: () => Promise<Send>) {
    this.#watcher = watcher;
    this.#ask = asking(watcher);
    this.#open = open;
  }

  async run(statement: Statement): Promise<Reply> {
    const known = this.#sessions.find(({ name }) => name === statement.session);
    this.#current = known ?? (await this.#start(statement.session));
    const { send, transaction } = this.#current;
    const reply = await send(statement.sql);
    transaction.follow(statement, reply);
    if (reply.status === "T") transaction.isolation = await show(send, "transaction_isolation");
    return reply;
  }

  async look(read: (ask: Ask) => Promise<void>): Promise<void> {
    // What a transaction has created, truncated or altered, only it can open.
    const { send, pid, transaction } = this.#current ?? {};
    const locks = `SELECT FROM pg_locks WHERE pid = ${pid} AND mode = 'AccessExclusiveLock'`;
    const mayAsk = transaction?.status === "T" && transaction.hasQueried;
    if (send && mayAsk && (await this.#ask(locks)).length > 0) return read(asking(send));
    await this.#keepAutovacuumAway();
    return read(this.#ask);
  }

  async openSessions(): Promise<OpenSession[]> {
    const open: OpenSession[] = [];
    for (const { name, pid, transaction } of this.#sessions) {
      const { status, isolation } = transaction;
      if (status === "I") continue;
      const [ids = { xid: 0, xmin: 0 }] = await this.#ask<{ xid: number; xmin: number }>(`
        SELECT coalesce(backend_xid::text::int8, 0) AS xid, coalesce(backend_xmin::text::int8, 0) AS xmin
        FROM pg_stat_activity WHERE pid = ${pid}`);
      open.push({ name, state: status === "E" ? "failed" : "open", isolation, ...ids });
    }
    return [...open, ...(await preparedTransactions(this.#ask))];
  }

  async blockers(): Promise<string[]> {
    const blocking = await this.#ask<{ pid: number }>(
      `SELECT unnest(pg_blocking_pids(${this.#current?.pid ?? 0})) AS pid`,
    );
    const pids = blocking.map(({ pid }) => pid);
    // A prepared transaction has no process, and is given as zero.
    const prepared = pids.includes(0) ? await preparedTransactions(this.#ask) : [];
    const sessions = this.#sessions.filter(({ pid }) => pids.includes(pid));
    return [...sessions, ...prepared].map(({ name }) => name);
  }

  async #start(name: string): Promise<Session> {
    const send = await this.#open();
    const [backend] = await asking(send)<{ pid: number }>("SELECT pg_backend_pid() AS pid");
    const session = { name, send, pid: backend?.pid ?? 0, transaction: new Transaction() };
    this.#sessions.push(session);
    return session;
  }

  /** Autovacuum would change pages between the steps. A table that is locked now gets its turn later. */
  async #keepAutovacuumAway(): Promise<void> {
    const tables = await this.#ask<{ name: string }>(`
      SELECT oid::regclass::text AS name FROM pg_class
      WHERE relkind IN ('r', 'm') AND relpersistence <> 't' AND relfilenode <> 0
        AND relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
        AND coalesce(reloptions::text, '') NOT LIKE '%autovacuum_enabled=%'`);
    for (const { name } of tables) {
      const alter = `ALTER TABLE ${name} SET (autovacuum_enabled = false)`;
      await this.#watcher(`SET LOCAL lock_timeout = 1; ${alter}`);
    }
  }
}
