// PostgreSQL's own stores, timed inside a throwaway server.

import { fail } from "../scripts/shell.js";
import { startTool } from "./native.js";

const LOOKUPS = 1 << 20;

export class NativeStores {
  #tool;

  /** Needs PostgreSQL 17 or later. */
  static async start() {
    const native = new NativeStores();
    native.#tool = await startTool("time_stores.py");
    native.version = JSON.parse(native.#tool.greeting);
    return native;
  }

  /** The probe loads only tables whose blocks are all alike. */
  static canLoad({ dirtyShare, fewestDead, mostDead, mostDeadWhenHot, spacing, tuples }) {
    const alike = dirtyShare === 1 && Math.max(mostDead, mostDeadWhenHot) === fewestDead;
    return alike && fewestDead * spacing === tuples;
  }

  /** Builds `tidstore` or `intset`, and looks up a sample in each order. */
  async round(kind, { blocks, mostDead, spacing }) {
    const request = JSON.stringify([kind, blocks, mostDead, spacing, 1, LOOKUPS]);
    const figures = JSON.parse(await this.#tool.ask(request));
    if (figures.ordered_hits !== Math.floor(LOOKUPS / spacing)) {
      fail(`The native ${kind} had ${figures.ordered_hits} hits, which is wrong.`);
    }
    return figures;
  }

  stop() {
    return this.#tool.stop();
  }
}
