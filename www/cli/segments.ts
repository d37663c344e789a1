// A table is kept in files of up to 1 GB: 16384, 16384.1, 16384.2 and so on.

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { explained } from "./errors.js";

export interface Segment {
  path: string;
  /** In bytes; 0 for a pipe or a gzipped file, whose blocks cannot be told from it. */
  size: number;
}

/** All of the table to which the file at `path` belongs, in order. */
export function segmentsOf(path: string): Segment[] {
  const [, stem = path, number, suffix = ""] = /^(.*?)(?:\.([1-9]\d*))?(\.gz)?$/s.exec(path) ?? [];
  const pathOf = (nth: number): string => (nth > 0 ? `${stem}.${nth}` : stem) + suffix;
  try {
    if (!statSync(path).isFile()) return [{ path, size: 0 }];
    const first = existsSync(pathOf(0)) ? 0 : Number(number);
    const numbers = readdirSync(dirname(path))
      .map((name) => Number(/\.(\d+)(?:\.gz)?$/.exec(name)?.[1] ?? 0))
      .filter((nth) => nth > first && existsSync(pathOf(nth)));
    const later = [...new Set(numbers)].sort((a, b) => a - b);
    return [first, ...later].map((nth, index) => {
      if (nth !== first + index) {
        throw new Error(
          `The table has ${basename(pathOf(nth))}, but ${pathOf(first + index)} is missing.`,
        );
      }
      return { path: pathOf(nth), size: suffix ? 0 : statSync(pathOf(nth)).size };
    });
  } catch (error) {
    throw explained(`read ${path}`, error);
  }
}
