// A real server's PageRepairFragmentation, as one more rival. POSTGRES names its installation.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { postgresTool } from "../scripts/postgres.js";
import { fail } from "../scripts/shell.js";

export async function startServer() {
  const python = spawn(...postgresTool("time_repair.py"), { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const answer = async () => (await lines.next()).value ?? fail("The server did not answer.");
  const version = await answer();
  const folder = mkdtempSync(join(tmpdir(), "compactify-"));
  const files = new Map();
  return {
    name: `native ${version}`,
    async time(pool, rounds) {
      if (!files.has(pool)) {
        files.set(pool, join(folder, `pool-${files.size}`));
        writeFileSync(files.get(pool), pool);
      }
      python.stdin.write(`${rounds} ${files.get(pool)}\n`);
      return Number(await answer());
    },
    async stop() {
      python.stdin.end();
      await once(python, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
