import type { TableHandle, TableReport } from "../wasm/compactify.js";
import { core, Owned } from "./core.js";
import type { Conditions, OpenOptions } from "./heap-page.js";
import { type Names, refuseStrays } from "./options.js";

export type { TableReport };

/** What is left out is as a query's output says, or else the default. */
export interface TableOptions
  extends Pick<OpenOptions, "postgres" | "fileName" | "transactions" | "multixacts">,
    Pick<Conditions, "oldestXmin" | "indexes"> {
  /** The one that VACUUM FULL will go by, from 10 to 100. 100 by default. */
  fillfactor?: number;
  /** The output of a report's `outcomesQuery`. */
  outcomes?: string;
  /**
   * Gives a file of the server's data directory, such as `pg_xact/0000`, or `undefined` if it is
   * not there. It is asked only for those that the table needs.
   */
  readFile?: (path: string) => Uint8Array | undefined;
}

const OPTIONS: Names<TableOptions> = {
  postgres: true,
  fillfactor: true,
  indexes: true,
  fileName: true,
  transactions: true,
  multixacts: true,
  oldestXmin: true,
  outcomes: true,
  readFile: true,
};

/** Works out what VACUUM would make of a whole table, which it reads once and does not keep. */
export class TableSurvey {
  readonly #survey: Owned<TableHandle>;
  /** What `readFile` threw. It cannot pass through WebAssembly. */
  readonly #failures: unknown[] = [];

  constructor(options: TableOptions = {}) {
    refuseStrays("TableSurvey", options, OPTIONS);
    const { readFile } = options;
    const read = (path: string): Uint8Array | undefined => {
      try {
        const file = readFile?.(path) ?? undefined;
        if (file === undefined || file instanceof Uint8Array) return file;
        throw new Error(`readFile must give a Uint8Array or undefined, and did not for ${path}.`);
      } catch (error) {
        this.#failures.push(error);
      }
    };
    this.#survey = new Owned(new (core().TableHandle)(options, readFile && read), "survey");
    this.#rethrow();
  }

  /**
   * Takes the next bytes of the table's segments, end to end, or of psql's output with a page in
   * hex on each line. Slices may be of any size.
   */
  add(slice: Uint8Array): void {
    this.#survey.handle.add(slice);
    this.#rethrow();
  }

  /** The blocks so far, and all that there are if `tableQuery` has said so. */
  progress(): { blocks: number; total: number | null } {
    const [blocks = 0, total = null] = this.#survey.handle.progress();
    return { blocks, total };
  }

  /** Due at the end of the input. It also releases the survey's memory. */
  finish(): TableReport {
    try {
      const report = this.#survey.handle.finish();
      this.#rethrow();
      return report;
    } finally {
      this.free();
    }
  }

  /** Releases the survey's memory now, without waiting for the garbage collector. */
  free(): void {
    this.#survey.free();
  }

  #rethrow(): void {
    if (this.#failures.length > 0) throw this.#failures[0];
  }
}

/** The SQL that streams all pages of a table, with all that its server knows, for a `TableSurvey`. */
export function tableQuery(table: string): string {
  return core().table_query(table);
}
