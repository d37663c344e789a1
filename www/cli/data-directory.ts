// What a server's data directory tells beside a table's own files.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { TableOptions } from "compactify";
import { VERSIONS } from "../wasm/declarations.js";
import { explained } from "./errors.js";

const XACT = "pg_xact";
const XACT_FILE = /^0[0-9A-F]{3}$/;

/** `path` is `pg_xact` or a copy of it, a data directory, or a file with a query's output. */
export function outcomesFrom(path: string): Pick<TableOptions, "outcomes" | "readFile"> {
  const folder = xactFolder(path);
  try {
    if (!statSync(path).isDirectory()) return { outcomes: readOutput(path) };
    if (!readdirSync(folder).some((name) => XACT_FILE.test(name))) {
      throw new Error(`${path} is no pg_xact folder: it has no file with a name such as 0000.`);
    }
  } catch (error) {
    throw explained(`read ${path}`, error);
  }
  return {
    readFile(wanted) {
      if (dirname(wanted) === XACT) return readIfThere(join(folder, basename(wanted)));
      // Beside a copy under another name, the other files may be another server's.
      return basename(folder) === XACT ? readIfThere(join(folder, "..", wanted)) : undefined;
    },
  };
}

/** The data directory in which a table's file lies, if it is in the default tablespace. */
export function dataDirectoryOf(file: string): string | undefined {
  const folder = resolve(file, "../../..");
  return existsSync(join(folder, XACT)) ? folder : undefined;
}

/** Both the data directory and each database's folder name the server's version. */
export function versionBeside(file?: string, xact?: string): number | undefined {
  return [file, xact && xactFolder(xact)]
    .map((path) => path && readIfThere(join(dirname(path), "PG_VERSION")))
    .map(Number)
    .find((major) => (VERSIONS as readonly number[]).includes(major));
}

function xactFolder(path: string): string {
  return existsSync(join(path, XACT)) ? resolve(path, XACT) : resolve(path);
}

function readOutput(path: string): string {
  if (XACT_FILE.test(basename(path))) {
    throw new Error(`${path} is one file of pg_xact. Give --xact the folder.`);
  }
  return readFileSync(path, "utf8");
}

function readIfThere(path: string): Buffer | undefined {
  try {
    return existsSync(path) ? readFileSync(path) : undefined;
  } catch (error) {
    throw explained(`read ${path}`, error);
  }
}
