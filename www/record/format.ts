// Writes format 1 of a story, which docs/story-format.md describes.

import { Body } from "./body.js";
import { writePage } from "./format-page.js";
import type { Printed } from "./glossary.js";
import type { Lifetime, LoggedEntry, LoggedIndex } from "./index-log.js";
import { equal } from "./read/page.js";
import type { Column, Table } from "./read/table.js";
import type { Statement } from "./script/statements.js";
import type { OpenSession, Reply } from "./server.js";
import type { TransactionLog } from "./transaction-log.js";

export interface Step {
  statement: Statement;
  reply: Reply;
  sessions: OpenSession[];
  table: Table | undefined;
}

const SESSION_STATES = ["open", "failed", "prepared"];

/** Takes the steps as they come, so that a story that grows too large is refused at once. */
export class StoryWriter {
  readonly #body = new Body();
  #pages: Uint8Array[] = [];

  constructor(head: { major: number; isWritersOwn: boolean; steps: number }) {
    this.#body.number(head.major);
    this.#body.flag(head.isWritersOwn);
    this.#body.number(head.steps);
  }

  step({ statement, reply, sessions, table }: Step): void {
    const body = this.#body;
    writeStatement(body, statement);
    writeReply(body, reply);
    body.list(sessions, ({ name, state, isolation, xid, xmin }) => {
      body.text(name);
      body.number(SESSION_STATES.indexOf(state));
      body.text(isolation);
      body.number(xid);
      body.number(xmin);
    });
    body.optional(table, (table) => writeTable(body, table, this.#pages));
    this.#pages = table?.blocks.map(({ page }) => page) ?? [];
  }

  finish(
    { transactions, multixacts }: TransactionLog,
    indexes: LoggedIndex[],
    glossary: Printed[],
  ): Promise<string> {
    const body = this.#body;
    body.list([...transactions.values()], ({ xid, first, end }) => {
      body.number(xid);
      writeLifetime(body, { first, end: end?.step });
      body.flag(end?.committed ?? false);
    });
    body.list([...multixacts], ([id, members]) => {
      body.number(id);
      body.list(members, ({ xid, mode }) => {
        body.number(xid);
        body.text(mode);
      });
    });
    body.list(indexes, (index) => writeIndex(body, index));
    body.list(glossary, ({ type, bytes, text }) => {
      body.text(type);
      body.number(bytes.length);
      body.raw(bytes);
      body.text(text);
    });
    return body.packed();
  }
}

function writeStatement(body: Body, statement: Statement): void {
  body.text(statement.sql);
  body.text(statement.session);
  body.text(statement.comment);
  body.flag(statement.hidden);
  body.list(statement.directions, ([name, value]) => {
    body.text(name);
    body.text(value);
  });
}

function writeReply(body: Body, reply: Reply): void {
  const text = (value: string): void => body.text(value);
  body.text(reply.tag);
  body.optional(reply.error, ({ message, detail }) => [message, detail].forEach(text));
  body.list(reply.notices, text);
  body.list(reply.columns, text);
  body.list(reply.rows, (cells) => body.list(cells, (cell) => body.optional(cell, text)));
  body.number(reply.rowCount);
}

function writeTable(body: Body, table: Table, earlier: Uint8Array[]): void {
  body.text(table.name);
  body.number(table.oid);
  body.number(table.file);
  body.number(table.fillfactor);
  writeColumns(body, table.columns);
  body.list(table.blocks, ({ page, freeSpace, visibility }, block) => {
    body.number(freeSpace);
    body.number(visibility);
    const before = earlier[block];
    body.optional(equal(page, before) ? undefined : page, () => writePage(body, page, before));
  });
}

function writeColumns(body: Body, columns: Column[]): void {
  body.list(columns, ({ name, type, length, alignment, missing }) => {
    body.text(name);
    body.text(type);
    body.number(length);
    body.number(alignment);
    body.optional(missing, (value) => body.text(value));
  });
}

function writeLifetime(body: Body, { first, end }: Lifetime): void {
  body.number(first);
  body.optional(end, (step) => body.number(step));
}

function writeIndex(body: Body, index: LoggedIndex): void {
  body.text(index.name);
  body.text(index.method);
  writeLifetime(body, index);
  writeColumns(body, index.columns);
  let previous: Pick<LoggedEntry, "block" | "offset" | "key"> | undefined;
  body.list(index.entries, (entry) => {
    body.signed(entry.block - (previous?.block ?? 0));
    body.signed(entry.offset - (previous?.offset ?? 0));
    writeLifetime(body, entry);
    body.optional(entry.killedAt, (step) => body.number(step));
    body.number(entry.nulls);
    body.number(entry.key.length);
    body.difference(entry.key, previous?.key ?? new Uint8Array());
    previous = entry;
  });
}
