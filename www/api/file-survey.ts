import type { SurveyedBlock, SurveyHandle, SurveyTotals } from "../wasm/compactify.js";
import { core, Owned } from "./core.js";
import type { FileOptions } from "./heap-page.js";
import { warnOfStrays } from "./options.js";

/** Sums up a table's file, which it takes in slices of any size and does not keep. */
export class FileSurvey {
  readonly #survey: Owned<SurveyHandle>;

  constructor(options: FileOptions = {}) {
    warnOfStrays("FileSurvey", options, { postgres: true, fileName: true, blockNumber: true });
    const { postgres, blockNumber, fileName } = options;
    this.#survey = new Owned(new (core().SurveyHandle)(postgres, blockNumber, fileName), "survey");
  }

  /** Takes the file's next bytes, and returns the blocks that they complete. */
  add(slice: Uint8Array): SurveyedBlock[] {
    return this.#survey.handle.add(slice);
  }

  /** The sums over all blocks so far. */
  totals(): SurveyTotals {
    return this.#survey.handle.totals();
  }

  /** Releases the survey's memory now, without waiting for the garbage collector. */
  free(): void {
    this.#survey.free();
  }
}
