// Every entry that the table's indexes ever held, with the steps between which it was there.

import type { Entry } from "./read/btree.js";
import type { Index } from "./read/table.js";

/** From step `first`, up to but not including `end`. */
export interface Lifetime {
  first: number;
  end?: number;
}

export interface LoggedEntry extends Omit<Entry, "killed">, Lifetime {
  killedAt?: number;
}

/** One file of an index. A rebuilt index is another. */
export interface LoggedIndex extends Omit<Index, "entries">, Lifetime {
  entries: LoggedEntry[];
}

export class IndexLog {
  readonly indexes: LoggedIndex[] = [];

  update(step: number, present: Index[]): void {
    const standing = this.indexes.filter(({ end }) => end === undefined);
    for (const logged of standing) {
      if (!present.some(({ file }) => file === logged.file)) logged.end = step;
    }
    for (const index of present) {
      const logged = standing.find(({ file }) => file === index.file);
      const entries = merged(logged?.entries ?? [], index.entries, step);
      if (logged) logged.entries = entries;
      else this.indexes.push({ ...index, first: step, entries });
    }
  }
}

const identity = ({ block, offset, nulls, key }: Omit<Entry, "killed">): string =>
  `${block} ${offset} ${nulls} ${key}`;

/** Keeps the index's order: a new entry goes behind the one that comes before it now. */
function merged(log: LoggedEntry[], present: Entry[], step: number): LoggedEntry[] {
  const standing = log.filter(({ end }) => end === undefined);
  const unseen = new Map(standing.map((entry) => [identity(entry), entry]));
  const atFront: LoggedEntry[] = [];
  const behind = new Map<LoggedEntry, LoggedEntry[]>();
  let newcomers = atFront;
  for (const { killed, ...entry } of present) {
    const known = unseen.get(identity(entry));
    const logged: LoggedEntry = known ?? { ...entry, first: step };
    if (killed) logged.killedAt ??= step;
    if (known) {
      unseen.delete(identity(entry));
      newcomers = [];
      behind.set(known, newcomers);
    } else newcomers.push(logged);
  }
  for (const gone of unseen.values()) gone.end = step;
  return atFront.concat(log.flatMap((entry) => [entry, ...(behind.get(entry) ?? [])]));
}
