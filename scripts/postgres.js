// Runs the tools in recordings/tools/, which start a throwaway server.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, output, root, which } from "./shell.js";

/**
 * The program and arguments that run `tool` on the installation that POSTGRES names.
 * @param {string} tool
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function postgresTool(tool, ...args) {
  const prefix = process.env.POSTGRES;
  if (!prefix || !existsSync(join(prefix, "bin", "postgres"))) {
    fail(
      "POSTGRES must name a PostgreSQL installation: the folder that holds bin/postgres.",
      'micromamba create -y -p ~/pg18 -c conda-forge postgresql=18 && export POSTGRES="$HOME/pg18"',
    );
  }
  if (!which("gcc")) fail("gcc is missing. It compiles the probe that the server loads.");
  if (output("python3", "-c", "import psycopg") === undefined) {
    fail("Python's psycopg is missing.", "pip install 'psycopg[binary]'");
  }
  return ["python3", ["-B", join(root, "recordings", "tools", tool), resolve(prefix), ...args]];
}
