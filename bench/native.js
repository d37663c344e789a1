// A real server as one more rival. POSTGRES names its installation.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { postgresTool } from "../scripts/postgres.js";
import { fail } from "../scripts/shell.js";

/** Starts one of recordings/tools, which greets with a line and answers each line with another. */
export async function startTool(name) {
  const tool = spawn(...postgresTool(name), { stdio: ["pipe", "pipe", "inherit"] });
  tool.on("error", () => fail("Timing a native PostgreSQL needs python3."));
  const lines = createInterface(tool.stdout)[Symbol.asyncIterator]();
  const answer = async () =>
    (await lines.next()).value ??
    fail("Could not time POSTGRES. recordings/tools/cluster.py says what it needs.");
  return {
    greeting: await answer(),
    ask(line) {
      tool.stdin.write(`${line}\n`);
      return answer();
    },
    async stop() {
      tool.stdin.end();
      await once(tool, "exit");
    },
  };
}
