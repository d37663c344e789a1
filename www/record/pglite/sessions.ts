// Several sessions on PGlite's one connection.
//
// A session that stays open while others work is parked with PREPARE TRANSACTION, after which it
// can only end. Wherever that would give another result than a real session, the script is refused.

import { preparedTransactions } from "../read/prepared.js";
import { named, type Statement } from "../script/statements.js";
import type { Ask, Effect, OpenSession, Reply, Send, Server } from "../server.js";
import { asking, demand, literal, show } from "../server.js";
import { endingOf, Transaction } from "../transaction.js";

interface Parked extends OpenSession {
  /** The name of the prepared transaction. A session that holds nothing back needs none. */
  gid: string | undefined;
  /** Whether it had read a table, and so would keep others from locking it whole. */
  hadQueried: boolean;
  /** The sessions that were writing when it took its snapshot. */
  unseen: Parked[];
  hasCommitted: boolean;
}

const GID_PREFIX = "compactify parks ";
const SERIALIZATION_FAILURE = "40001";
const FAIL = "SELECT 1 / 0";

export class SharedConnection implements Server {
  readonly isWritersOwn = false;
  readonly #send: Send;
  readonly #ask: Ask;
  /** The session that has the connection. */
  #name = "main";
  #transaction = new Transaction();
  #ids = { xid: 0, xmin: 0 };
  #hasChained = false;
  readonly #parked = new Map<string, Parked>();
  #parkings = 0;
  #prepared: OpenSession[] = [];
  /** For each session, a query that brings its settings back. */
  readonly #settings = new Map<string, string>();

  constructor(send: Send) {
    this.#send = send;
    this.#ask = asking(send);
  }

  async run(statement: Statement): Promise<Reply> {
    if (statement.session !== this.#name) await this.#switchFor(statement);
    const parked = this.#parked.get(statement.session);
    const reply = await (parked ? this.#end(parked, statement) : this.#send(statement.sql));
    this.#transaction.follow(statement, reply);
    this.#hasChained = reply.status === "T" && endingOf(statement) !== undefined;
    if (!this.#transaction.hasQueried) this.#ids = { xid: 0, xmin: 0 };
    if (reply.status === "T") {
      this.#transaction.isolation = await show(this.#send, "transaction_isolation");
    }
    return reply;
  }

  async look(read: (ask: Ask) => Promise<void>): Promise<void> {
    const { status, hasQueried, savepoints, isolation } = this.#transaction;
    if (status !== "I" && !hasQueried && !this.#hasChained) return;

    // The server has already undone the part that failed, so leaving it and failing anew is unseen.
    const savepoint = savepoints.at(-1);
    const leaves = this.#hasChained || (status === "E" && !savepoint);
    if (leaves) await demand(this.#send, "ROLLBACK");
    else if (status === "E") await demand(this.#send, `ROLLBACK TO ${savepoint}`);
    await read(this.#ask);
    this.#ids = await this.#readIds();
    const prepared = await preparedTransactions(this.#ask);
    this.#prepared = prepared.filter(({ name }) => !name.startsWith(GID_PREFIX));
    if (leaves) await demand(this.#send, `BEGIN ISOLATION LEVEL ${isolation}`);
    if (status === "E") await this.#send(FAIL);
  }

  async openSessions(): Promise<OpenSession[]> {
    const current = this.#transaction.status === "I" ? [] : [this.#current()];
    return [...this.#parked.values(), ...current, ...this.#prepared];
  }

  async blockers(): Promise<string[]> {
    const holders = [...this.#parked.values()].filter(({ gid }) => gid);
    return [...holders, ...this.#prepared].map(({ name }) => name);
  }

  vouchFor(statement: Statement, reply: Reply, effect: Effect): void {
    const removes = effect.removedTuples || reply.tag === "VACUUM";
    for (const { name, gid, hadQueried, unseen, isolation } of this.#parked.values()) {
      // A prepared transaction holds the horizon at its own ID, and not at its snapshot's xmin.
      if (removes && unseen.some(({ hasCommitted }) => hasCommitted)) {
        refuse(statement, `might remove rows that the older snapshot of "${name}" still sees`);
      }
      if (effect.neededExclusiveLock && hadQueried && !gid) {
        refuse(statement, `needs a lock that the open session "${name}" might deny it`);
      }
      if (reply.error?.code === SERIALIZATION_FAILURE && isolation === "serializable") {
        refuse(statement, `conflicts with the serializable session "${name}"`);
      }
    }
  }

  #current(): OpenSession {
    const { status, isolation } = this.#transaction;
    return { name: this.#name, state: status === "E" ? "failed" : "open", isolation, ...this.#ids };
  }

  /** As a real server would show them: an ID that only parking gave out counts for nothing. */
  async #readIds(): Promise<{ xid: number; xmin: number }> {
    const [ids] = await this.#ask<{ xid: number; xmin: number }>(`
      SELECT coalesce(pg_current_xact_id_if_assigned()::text::int8, 0) AS xid,
        CASE WHEN current_setting('transaction_isolation') IN ('repeatable read', 'serializable')
          THEN pg_snapshot_xmax(pg_current_snapshot())::text::int8 ELSE 0 END AS xmin`);
    const { xid = 0, xmin = 0 } = ids ?? {};
    const writers = [...this.#parked.values(), ...this.#prepared].map(({ xid }) => xid);
    return { xid, xmin: xmin && Math.min(xmin, ...writers.filter(Boolean)) };
  }

  async #switchFor(statement: Statement): Promise<void> {
    if (this.#transaction.status !== "I") await this.#park(statement);
    const settings = await this.#ask<{ name: string; setting: string }>(`
      SELECT name, setting FROM pg_settings WHERE source = 'session' AND name NOT LIKE 'transaction%'
      UNION ALL SELECT 'role', current_setting('role')`);
    const calls = settings.map(
      (one) => `set_config('${one.name}', ${literal(one.setting)}, false)`,
    );
    this.#settings.set(this.#name, `SELECT ${calls}`);
    this.#name = statement.session;
    this.#transaction = new Transaction();
    await demand(this.#send, `RESET ROLE; RESET ALL; ${this.#settings.get(this.#name) ?? ""}`);
  }

  async #park(next: Statement): Promise<void> {
    const session = this.#current();
    const { status, hasQueried, hasLocked, savepoints } = this.#transaction;
    const refuseBeside = (state: string): never =>
      refuse(next, `runs while the session "${session.name}" ${state}`);
    if (status === "E" && savepoints.length > 0) refuseBeside("has failed inside a savepoint");
    if (status === "T" && hasLocked && !session.xid && !session.xmin)
      refuseBeside("has locked a table");
    const isAtWork = status === "T" && hasQueried;
    if (isAtWork && (await this.#ask("SELECT FROM pg_cursors WHERE NOT is_holdable")).length > 0) {
      refuseBeside("has a cursor open");
    }

    // Preparing gives out an ID, which would hold VACUUM back for a session that really does not.
    const holds = session.xid !== 0 || session.xmin !== 0;
    const gid = holds ? `${GID_PREFIX}${++this.#parkings}` : undefined;
    const { error } = await this.#send(gid ? `PREPARE TRANSACTION '${gid}'` : "COMMIT");
    if (error) refuseBeside(`is open, which cannot be set aside (${error.message})`);
    const writers = [...this.#parked.values()].filter(({ xid }) => xid !== 0);
    const unseen = session.xmin ? writers : [];
    this.#parked.set(session.name, {
      ...session,
      gid,
      hadQueried: isAtWork,
      unseen,
      hasCommitted: false,
    });
  }

  async #end(parked: Parked, statement: Statement): Promise<Reply> {
    const ending = endingOf(statement);
    if (!ending || ending.chains) {
      refuse(statement, `goes on with the session "${parked.name}", which was left open`);
    }
    this.#parked.delete(parked.name);
    parked.hasCommitted = ending.commits && parked.state === "open";
    const tag = parked.hasCommitted ? "COMMIT" : "ROLLBACK";
    const sql = parked.gid ? `${tag} PREPARED '${parked.gid}'` : "";
    return { ...(await demand(this.#send, sql)), tag };
  }
}

function refuse(statement: Statement, problem: string): never {
  throw new Error(
    `${named(statement)} ${problem}. PGlite has one connection, so a session can only stay open ` +
      "while others work, and then commit or roll back. For more, record on a server with --connect.",
  );
}
