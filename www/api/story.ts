import type { StoryHandle, StoryStep, StoryTable } from "../wasm/compactify.js";
import { core, Owned } from "./core.js";
import { HeapPage, type VacuumOptions } from "./heap-page.js";
import { refuseStrays } from "./options.js";

/** What a real PostgreSQL made of a script of SQL. Reading one needs no database. */
export class Story {
  readonly #story: Owned<StoryHandle>;

  private constructor(handle: StoryHandle) {
    this.#story = new Owned(handle, "story");
  }

  /** Opens what `record` or `compactify --sql` wrote. */
  static from(input: Uint8Array | string): Story {
    return new Story(core().StoryHandle.open(input));
  }

  /** The server that ran it: its major version, and whether it was the writer's own or PGlite. */
  source(): { postgres: number; ownServer: boolean } {
    const { handle } = this.#story;
    return { postgres: handle.major(), ownServer: handle.is_from_own_server() };
  }

  /** One for each statement. Its compactions are replayed with `algorithm`. */
  steps(options: VacuumOptions = {}): StoryStep[] {
    refuseStrays("steps", options, { algorithm: true });
    return this.#story.handle.steps(options.algorithm);
  }

  /** A copy of one page as that step left it. Both count from 0. */
  page(step: number, block = 0): HeapPage {
    return HeapPage.adopt(this.#story.handle.page(step, block));
  }

  /** The tuples, maps and index entries after that step. Null while there is no table. */
  table(step: number): StoryTable | null {
    return this.#story.handle.table(step);
  }

  /** Releases the story's memory now, without waiting for the garbage collector. */
  free(): void {
    this.#story.free();
  }
}
