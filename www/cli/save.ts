import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { explained, UsageError } from "./errors.js";
import { print } from "./terminal.js";

/** A file's identity, whatever path or link leads to it. */
function identityOf(path: string | undefined): string | undefined {
  const stats = path && path !== "-" && existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}

export function ensureApart(inputs: (string | undefined)[], outputs: (string | undefined)[]): void {
  const read = inputs.flatMap((path) => identityOf(path) ?? []);
  const clash = outputs.find((path) => read.includes(identityOf(path) ?? ""));
  if (clash) throw new UsageError(`${clash} is an input. Name another file for the output.`);
}

/** Writes a file, with any folders that it needs. `-` is standard output. */
export function save(path: string, text: string): void {
  if (path === "-") print(text);
  else write(path, text);
}

function write(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw explained(`write ${path}`, error);
  }
}
