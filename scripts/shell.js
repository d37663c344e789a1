// Running programs, and talking to the person who waits for them.

import { spawn as spawnAsync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const windows = process.platform === "win32";

/** @param {string} message */
export function say(message) {
  console.log(`\n▸ ${message}`);
}

/**
 * Says what is under way, and then how long it took.
 * @param {string} title
 * @param {() => unknown} work
 */
export async function stage(title, work) {
  const started = performance.now();
  say(title);
  await work();
  console.log(`  done in ${Math.ceil((performance.now() - started) / 1000)} s`);
}

/**
 * @param {string} problem
 * @param {string} [fix] the one command that solves it
 * @returns {never}
 */
export function fail(problem, fix) {
  console.error(`\n✗ ${problem}${fix ? ` Run this, then try again:\n\n    ${fix}\n` : ""}`);
  process.exit(1);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").StdioOptions} stdio
 */
function spawn(program, args, stdio) {
  // On Windows these two are batch files, which only a shell can start.
  const shell = windows && ["npm", "npx"].includes(program);
  const maxBuffer = Number.POSITIVE_INFINITY;
  return spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer, shell, stdio });
}

/**
 * Runs a program in plain sight, and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function attempt(program, ...args) {
  return spawn(program, args, "inherit").status === 0;
}

/**
 * Runs a program in plain sight, and stops everything if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  if (!attempt(program, ...args)) fail(`This failed: ${program} ${args.join(" ")}`);
}

/**
 * Starts a script of ours, to run beside the caller. The function that is returned waits for it,
 * and stops everything if it has failed.
 * @param {string} script
 */
export function startScript(script) {
  const child = spawnAsync(process.execPath, [script], { cwd: root, stdio: "inherit" });
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  return async () => {
    const [status] = await ended;
    if (status !== 0) fail(`This failed: node ${script}`);
  };
}

/**
 * What a program prints, or `undefined` if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, ...args) {
  const result = spawn(program, args, "pipe");
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * The full path of the first of these programs that is on the PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = names.map((name) => (windows ? `${name}.exe` : name));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find(existsSync);
}

/** @param {string} folder */
export function prependPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}
