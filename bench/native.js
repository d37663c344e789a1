// Native programs as rivals: a real server, whose installation POSTGRES names, and our own engine.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { postgresTool } from "../scripts/postgres.js";
import { fail } from "../scripts/shell.js";

/** Starts one of recordings/tools. */
export function startTool(name) {
  const advice = "Could not time POSTGRES. recordings/tools/cluster.py says what it needs.";
  return startProgram(...postgresTool(name), advice);
}

/** Starts a program that greets with a line, and answers each line with another. */
export async function startProgram(program, args, advice) {
  const tool = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  tool.on("error", () => fail(`This benchmark needs ${program}.`));
  const lines = createInterface(tool.stdout)[Symbol.asyncIterator]();
  const answer = async () => (await lines.next()).value ?? fail(advice);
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
