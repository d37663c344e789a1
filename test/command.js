// The built command, in a process of its own.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/shell.js";

export const CLI = join(root, "dist", "cli.js");

export const runCommand = (args, options) =>
  spawnSync(process.execPath, [CLI, ...args], { ...options, encoding: "utf8" });
