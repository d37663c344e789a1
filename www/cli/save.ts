import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { explained } from "./errors.js";
import { print } from "./terminal.js";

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
