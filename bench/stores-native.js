// PostgreSQL's own stores, timed inside a throwaway server.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fail, root } from "../scripts/shell.js";

const LOOKUPS = 1 << 20;

export class NativeStores {
  #tool;
  #lines;

  /** @param {string} prefix an installation of PostgreSQL 17 or later */
  static async start(prefix) {
    const native = new NativeStores();
    const tool = join(root, "recordings", "tools", "time_stores.py");
    native.#tool = spawn("python3", [tool, prefix], { stdio: ["pipe", "pipe", "inherit"] });
    native.#tool.on("error", () => fail("Timing a native PostgreSQL needs python3."));
    native.#lines = createInterface(native.#tool.stdout)[Symbol.asyncIterator]();
    native.version = await native.#answer();
    return native;
  }

  /** The probe loads only tables whose blocks are all alike. */
  static canLoad({ dirtyShare, fewestDead, mostDead, mostDeadWhenHot, spacing, tuples }) {
    const alike = dirtyShare === 1 && Math.max(mostDead, mostDeadWhenHot) === fewestDead;
    return alike && fewestDead * spacing === tuples;
  }

  /** Builds `tidstore` or `intset`, and looks up a sample in each order. */
  async round(kind, { blocks, mostDead, spacing }) {
    this.#tool.stdin.write(`${JSON.stringify([kind, blocks, mostDead, spacing, 1, LOOKUPS])}\n`);
    const figures = await this.#answer();
    if (figures.ordered_hits !== Math.floor(LOOKUPS / spacing)) {
      fail(`The native ${kind} had ${figures.ordered_hits} hits, which is wrong.`);
    }
    return figures;
  }

  stop() {
    this.#tool.stdin.end();
  }

  async #answer() {
    const { value, done } = await this.#lines.next();
    if (done) fail("Could not time POSTGRES. recordings/tools/cluster.py says what it needs.");
    return JSON.parse(value);
  }
}
