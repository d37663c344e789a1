import type {
  Algorithm,
  Copy,
  DecodedTuple,
  Doubt,
  HeapPageItem,
  Outcome,
  PageHandle,
  PageHeader,
  Preset,
  Problem,
  Recipe,
  Snapshot,
  Source,
  Survivor,
  Trace,
  Verdict,
} from "../wasm/compactify.js";
import { core, Owned } from "./core.js";
import { type Names, refuseStrays, warnOfStrays } from "./options.js";

/** A column: a `number` is an `int`, a `bigint` a `bigint`, a string `text`. */
export type Value = null | boolean | number | bigint | string;

export interface VersionOption {
  /** The major version to behave as. 18 by default. */
  postgres?: number;
}

export interface FileOptions extends VersionOption {
  /** The file's name. `16384.1`, or that of a `pg_waldump` image, tells the block numbers. */
  fileName?: string;
  /** The number in its table of the block that is opened, or of a survey's first block. */
  blockNumber?: number;
}

/** A row of `pg_get_multixact_members`. */
export interface MultixactMember {
  xid: number | string;
  mode: "keysh" | "sh" | "fornokeyupd" | "forupd" | "nokeyupd" | "upd";
}

export interface OpenOptions extends FileOptions {
  /** How each transaction ended, by its ID. The page's own proofs serve for those left out. */
  transactions?: Readonly<Record<number | string, Outcome>>;
  /** The members of each multixact, by its ID. */
  multixacts?: Readonly<Record<number | string, readonly MultixactMember[]>>;
  /** Which block of the input to open, from 0. If a text has too few, the one with this number. */
  block?: number;
}

/** Gets the survivors in pointer order, with aligned lengths. Its copies must close every hole. */
export type OwnAlgorithm = (tuples: Survivor[]) => readonly Copy[];

export interface VacuumOptions {
  /** One of ours, or your own. By default, the one that the page's version ships. */
  algorithm?: Algorithm | OwnAlgorithm;
}

/** The circumstances of a VACUUM. On a page from `pageQuery`, the defaults are the server's. */
export interface Conditions {
  /** The xmin of the oldest open snapshot. By default there is none. */
  oldestXmin?: number | string;
  /** `VACUUM (FREEZE)`. False by default. */
  freeze?: boolean;
  /** Whether the page is unchanged since the last checkpoint. False by default. */
  afterCheckpoint?: boolean;
  /** How many the table has. 1 by default. */
  indexes?: number;
}

export interface PruneOptions extends VacuumOptions, Conditions {}

export interface UpdateOptions {
  /** The new row. By default the values stay the same. */
  values?: readonly Value[];
  /** Whether no indexed column changes. True by default. */
  hot?: boolean;
}

export interface DeleteOptions {
  /** Decides which tuples a share such as `"20%"` takes. 1 by default. */
  seed?: number;
}

const CONDITIONS: Names<Conditions> = {
  oldestXmin: true,
  freeze: true,
  afterCheckpoint: true,
  indexes: true,
};
const OPENING: Names<OpenOptions> = {
  postgres: true,
  block: true,
  blockNumber: true,
  fileName: true,
  transactions: true,
  multixacts: true,
};
const RECIPE: Names<Recipe & VersionOption> = {
  tuples: true,
  tupleSize: true,
  maxTupleSize: true,
  deleted: true,
  disorder: true,
  seed: true,
  block: true,
  postgres: true,
};

/** The SQL that returns a page with all that its server knows. `HeapPage.from` reads its output. */
export function pageQuery(table: string, block = 0): string {
  return core().page_query(table, block);
}

/** One 8 KB heap page. A method that refuses throws an `Error`, and changes nothing. */
export class HeapPage {
  readonly #page: Owned<PageHandle>;

  private constructor(handle: PageHandle) {
    this.#page = new Owned(handle, "page");
  }

  /** @internal */
  static adopt(handle: PageHandle): HeapPage {
    return new HeapPage(handle);
  }

  /** Opens a binary file's bytes, or pasted text in any form. */
  static from(input: Uint8Array | string, options: OpenOptions = {}): HeapPage {
    warnOfStrays("HeapPage.from", options, OPENING);
    const { block, postgres, blockNumber, fileName } = options;
    return new HeapPage(
      core().PageHandle.open(input, block, postgres, blockNumber, fileName, options),
    );
  }

  /** One of the ready-made pages. */
  static preset(name: Preset, options: VersionOption = {}): HeapPage {
    warnOfStrays("HeapPage.preset", options, { postgres: true });
    return new HeapPage(core().PageHandle.preset(name, options.postgres));
  }

  /** A full page, made to a recipe. */
  static generate(options: Recipe & VersionOption = {}): HeapPage {
    warnOfStrays("HeapPage.generate", options, RECIPE);
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    return new HeapPage(core().PageHandle.generate(Object.fromEntries(given), options.postgres));
  }

  /** What the reader learned: the form, the block's number, checksums, notes. Null if none ran. */
  source(): Source | null {
    return this.#page.handle.source();
  }

  /** The row of `page_header()`. What the input did not give is null. */
  header(): PageHeader {
    return this.#page.handle.header();
  }

  /** The rows of `heap_page_items()`. What the input did not give is null. */
  items(): HeapPageItem[] {
    return this.#page.handle.items();
  }

  /**
   * The values of tuple `lp`. `columns` is a list of types, a `CREATE TABLE` or psql's `\d`.
   * A page from `pageQuery` has its own.
   */
  decode(lp: number, columns?: string): DecodedTuple {
    return this.#page.handle.decode(lp, columns);
  }

  /** `items()` as CSV, with each tuple's values if `columns` are given as for `decode`. */
  itemsCsv(columns?: string): string {
    return this.#page.handle.items_csv(columns);
  }

  /** A copy of the 8,192 bytes. Those that `source()` lists as unknown are only filling. */
  bytes(): Uint8Array<ArrayBuffer> {
    return this.#page.handle.bytes() as Uint8Array<ArrayBuffer>;
  }

  /** What is damaged; nothing on a sound page. A damaged page can be read, but not changed. */
  problems(): Problem[] {
    return this.#page.handle.problems();
  }

  /** The transactions whose outcome nothing proves, and that are taken to have committed. */
  doubts(): Doubt[] {
    return this.#page.handle.doubts();
  }

  /** Says how the transaction in doubt over tuple `lp` ended, or that it is still running. */
  settle(lp: number, outcome: Outcome): void {
    this.#page.handle.settle(lp, outcome);
  }

  /** A committed INSERT, by default of the last tuple's values. Returns the new line pointer. */
  insert(values?: readonly Value[]): number {
    return this.#page.handle.insert(values);
  }

  /** A committed UPDATE within this page. Returns the new version's line pointer. */
  update(lp: number, options: UpdateOptions = {}): number {
    warnOfStrays("update", options, { values: true, hot: true });
    return this.#page.handle.update(lp, options.values, options.hot ?? true);
  }

  /** A committed DELETE. */
  delete(lp: number): void {
    this.#page.handle.delete(lp);
  }

  /** Deletes `"20%"`, `"every 3"`, `"tail 25%"` or `"1, 5-9"`. Returns how many tuples that was. */
  deleteMany(which: string, options: DeleteOptions = {}): number {
    warnOfStrays("deleteMany", options, { seed: true });
    return this.#page.handle.delete_many(which, options.seed);
  }

  /** Undoes a delete that has not been pruned yet, as if it had rolled back. */
  undelete(lp: number): void {
    this.#page.handle.undelete(lp);
  }

  /**
   * VACUUM's first pass: sets hints, prunes, compacts if a pointer changed, and may freeze.
   * The trace's counts are null if the page is from a listing that does not give its layout.
   */
  prune(options: PruneOptions = {}): Trace {
    warnOfStrays("prune", options, { algorithm: true, ...CONDITIONS });
    const [{ algorithm }, { handle }] = [options, this.#page];
    if (typeof algorithm !== "function") return handle.prune(algorithm, options);
    return handle.carry_out(handle.plan_prune(algorithm, options));
  }

  /** VACUUM's second pass: makes the dead pointers unused. */
  vacuum(options: VacuumOptions = {}): Trace {
    warnOfStrays("vacuum", options, { algorithm: true });
    const [{ algorithm }, { handle }] = [options, this.#page];
    if (typeof algorithm !== "function") return handle.vacuum(algorithm);
    return handle.carry_out(handle.plan_vacuum(algorithm));
  }

  /**
   * Predicts both passes over this page, which stays as it is, and compares the result with the
   * page that the real VACUUM left.
   */
  checkPrediction(after: HeapPage | Uint8Array | string, options: Conditions = {}): Verdict {
    refuseStrays("checkPrediction", options, CONDITIONS);
    const real = after instanceof HeapPage ? after : HeapPage.from(after);
    try {
      return this.#page.handle.check_prediction(real.#page.handle, options);
    } finally {
      if (real !== after) real.free();
    }
  }

  /** The transactions that wrote the tuples and did not roll back, oldest first. */
  transactions(): number[] {
    return this.#page.handle.transactions();
  }

  /** A snapshot that was taken just before transaction `xid` began, and the tuples that it sees. */
  snapshotBefore(xid: number | string): Snapshot {
    return this.#page.handle.snapshot_before(xid);
  }

  /** Releases the page's memory now, without waiting for the garbage collector. */
  free(): void {
    this.#page.free();
  }
}
