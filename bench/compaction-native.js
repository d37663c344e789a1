// A real server's PageRepairFragmentation.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTool } from "./native.js";

export async function startServer() {
  const tool = await startTool("time_repair.py");
  const folder = mkdtempSync(join(tmpdir(), "compactify-"));
  const files = new Map();
  return {
    name: `native ${tool.greeting}`,
    async time(pool, rounds) {
      if (!files.has(pool)) {
        files.set(pool, join(folder, `pool-${files.size}`));
        writeFileSync(files.get(pool), pool);
      }
      return Number(await tool.ask(`${rounds} ${files.get(pool)}`));
    },
    async stop() {
      await tool.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
