// What only the server knows of the transactions that the pages name, and at which step it was so.

import { namedIn } from "./read/page.js";
import type { Ask } from "./server.js";

export interface LoggedTransaction {
  xid: number;
  /** The step at which a page first named it. */
  first: number;
  end?: { step: number; committed: boolean };
}

export interface Member {
  xid: number;
  mode: string;
}

const FIRST_NORMAL_XID = 3;

export class TransactionLog {
  readonly transactions = new Map<number, LoggedTransaction>();
  readonly multixacts = new Map<number, Member[]>();

  /** Takes in what the pages that changed at `step` name, and asks who has ended. */
  async update(ask: Ask, step: number, pages: Uint8Array[]): Promise<void> {
    const { xids, multixacts } = namedIn(pages);
    for (const id of multixacts) {
      if (id === 0 || this.multixacts.has(id)) continue;
      const members = await ask<Member>(
        `SELECT xid::text::int8 AS xid, mode FROM pg_get_multixact_members('${id}')`,
      );
      this.multixacts.set(id, members);
      for (const { xid } of members) xids.add(xid);
    }
    for (const xid of xids) {
      if (xid < FIRST_NORMAL_XID || this.transactions.has(xid)) continue;
      this.transactions.set(xid, { xid, first: step });
    }

    const running = [...this.transactions.values()].filter(({ end }) => !end);
    const statuses = await ask<{ status: string }>(statusesOf(running.map(({ xid }) => xid)));
    for (const [index, transaction] of running.entries()) {
      const status = statuses[index]?.status;
      if (status !== "in progress") transaction.end = { step, committed: status !== "aborted" };
    }
  }
}

/** `pg_xact_status` wants 64 bits: those of the ID that lies nearest to the present one. */
const statusesOf = (xids: number[]): string => `
  SELECT pg_xact_status((present + (xid - present)::bit(32)::int4)::text::xid8) AS status
  FROM unnest('{${xids}}'::int8[]) WITH ORDINALITY AS given (xid, place),
    (SELECT pg_snapshot_xmax(pg_current_snapshot())::text::int8 AS present) snapshot
  ORDER BY place`;
