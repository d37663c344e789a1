// `--algorithm my.js`: checks a hacker's own algorithm over the real prunes and awkward pages.

import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import {
  type AlgorithmCheck,
  type Copy,
  checkAlgorithm,
  type HeapPage,
  type OwnAlgorithm,
} from "compactify";
import { columns, count, show } from "./columns.js";
import { messageOf } from "./errors.js";
import { print } from "./terminal.js";

const WORKLOADS = ["pgbench", "narrow", "mixed", "purge"];

/** Gives nothing for the name of one of ours. */
export async function loadAlgorithm(path: string | undefined): Promise<OwnAlgorithm | undefined> {
  if (path === undefined || !namesModule(path)) return undefined;
  if (!existsSync(path)) throw new Error(`Cannot read ${path}: no such file.`);
  const exported: Record<string, unknown> = await import(pathToFileURL(path).href).catch(
    (error) => {
      throw new Error(`Cannot load ${path}: ${messageOf(error)}`);
    },
  );
  const functions = Object.values(exported).filter((value) => typeof value === "function");
  const algorithm = exported.default ?? (functions.length === 1 ? functions[0] : undefined);
  if (typeof algorithm === "function") return algorithm as OwnAlgorithm;
  throw new Error(`${path} must export its algorithm: export default (tuples) => copies;`);
}

export const namesModule = (algorithm: unknown): boolean => /\.[cm]?js$/i.test(`${algorithm}`);

export function checkEverywhere(algorithm: OwnAlgorithm, asJson: boolean): void {
  const real = (name: string): Uint8Array =>
    gunzipSync(readFileSync(new URL(`prunes/${name}.bin.gz`, import.meta.url)));
  const checks = {
    ...Object.fromEntries(WORKLOADS.map((name) => [name, checkAlgorithm(algorithm, real(name))])),
    awkward: checkAlgorithm(algorithm),
  };
  const all: [string, AlgorithmCheck][] = Object.entries(checks);
  const [smallest] = all
    .flatMap(([, check]) => check.smallest ?? [])
    .sort((a, b) => a.tuples.length - b.tuples.length);
  if (smallest) process.exitCode = 1;

  const verdict = smallest
    ? [
        `The smallest page on which it fails has ${count(smallest.tuples.length, "tuple")}:`,
        `  ${JSON.stringify(smallest.tuples)}`,
        smallest.message,
      ]
    : ["Your algorithm is right on every page."];
  const text = [...all.map(section), verdict].map((lines) => lines.join("\n")).join("\n\n");
  print(asJson ? JSON.stringify(checks, null, 2) : text);
}

function section([name, { pages, failures, costs }]: [string, AlgorithmCheck]): string[] {
  if (failures === pages) return [`${name}: it fails on all ${count(pages, "page")}.`];
  const heading = failures
    ? `it fails on ${show(failures)} of ${count(pages, "page")}. These are means over the others.`
    : `it is right on all ${count(pages, "page")}. These are means.`;
  const table = columns(costs, {
    algorithm: (cost) => cost.algorithm,
    "bytes moved": (cost) => Math.round(cost.bytesMoved),
    "bytes copied": (cost) => Math.round(cost.bytesCopied),
    "copy calls": (cost) => cost.copyCalls.toFixed(1),
    "scratch bytes": (cost) => Math.round(cost.scratchBytes),
  });
  return [`${name}: ${heading}`, ...table];
}

/** What the algorithm does to `page`, right or wrong, as the attribute `copies`. */
export function copiesFor(page: HeapPage, algorithm: OwnAlgorithm): string {
  let copies: readonly Copy[] | undefined;
  try {
    page.prune({
      algorithm: (tuples) => {
        copies = algorithm(tuples);
        return copies;
      },
    });
  } catch (error) {
    // The still shows a faulty copy.
    if (!Array.isArray(copies)) throw error;
  }
  return JSON.stringify(copies ?? []);
}
