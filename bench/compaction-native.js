// PageRepairFragmentation outside WebAssembly: a real server's, and ours built natively.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProgram, startTool } from "./native.js";

export async function startServer() {
  const tool = await startTool("time_repair.py");
  return rival(`native ${tool.greeting}`, tool, "");
}

/** For the architecture's baseline, as servers are built: on x86-64, SSE2 and no later. */
export async function startNativeFastest() {
  const args = "run --quiet --release --package=compactify-engine --example=time_repair".split(" ");
  const tool = await startProgram("cargo", args, "Could not build the engine natively.");
  return rival("native fastest", tool, "fastest ");
}

function rival(name, tool, prefix) {
  const folder = mkdtempSync(join(tmpdir(), "compactify-"));
  const files = new Map();
  return {
    name,
    async time(pool, rounds) {
      if (!files.has(pool)) {
        files.set(pool, join(folder, `pool-${files.size}`));
        writeFileSync(files.get(pool), pool);
      }
      return Number(await tool.ask(`${prefix}${rounds} ${files.get(pool)}`));
    },
    async stop() {
      await tool.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
