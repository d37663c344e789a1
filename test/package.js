// Projects outside the checkout that install the package, as a user's would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, windows } from "../scripts/shell.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "compactify-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files in it, which is removed at the end. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "project-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Runs a program that must succeed, and returns what it printed. */
export function runIn(cwd, [program, ...args], env = {}) {
  const shell = windows && ["npm", "npx"].includes(program);
  const options = { cwd, shell, encoding: "utf8", env: { ...process.env, ...env } };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

let tarball;

/** Installs a project's packages, with the present dist/ as the tarball of `npm pack`. */
export function installTarball(project) {
  const pack = ["npm", "pack", "--ignore-scripts", "--json", "--pack-destination", scratch];
  tarball ??= join(scratch, JSON.parse(runIn(root, pack))[0].filename);
  runIn(project, [
    "npm",
    "install",
    "--prefer-offline",
    "--no-audit",
    `compactify@file:${tarball}`,
  ]);
}
