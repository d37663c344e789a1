// Answers a log of VACUUM, or rows of its statistics views.

import { type LogEntry, readVacuumLog } from "compactify";
import { messageOf, UsageError } from "./errors.js";
import type { Options } from "./options.js";
import { print } from "./terminal.js";

const WIDTH = 100;
/** Of a longer log, only the entries that need attention are printed. */
const FEW = 5;

/** The input is no page, but for `answerLog`. */
export class IsLog extends Error {
  readonly input: Uint8Array;

  constructor(input: Uint8Array) {
    super("This is a report of VACUUM, not a heap page. Give it alone, or with --json.");
    this.input = input;
  }
}

/** Opens a page. The library's refusal of a log names the function that reads it. */
export function unlessLog<Page>(input: Uint8Array, open: () => Page): Page {
  try {
    return open();
  } catch (error) {
    throw messageOf(error).includes("readVacuumLog()") ? new IsLog(input) : error;
  }
}

/** For `catch`: it lets all other errors go on. */
export function ifLog(error: unknown): IsLog {
  if (error instanceof IsLog) return error;
  throw error;
}

export function answerLog({ input }: IsLog, options: Options): void {
  const idle = (["block", "delete"] as const).find((name) => options[name] !== undefined);
  if (idle) throw new UsageError(`--${idle} is for a page, and this is a report of VACUUM.`);
  const entries = readVacuumLog(input, { postgres: options.postgres });
  print(options.json ? JSON.stringify(entries, null, 2) : inWords(entries));
}

function inWords(entries: LogEntry[]): string {
  const shown = entries.length > FEW ? entries.filter((entry) => entry.needsAttention) : entries;
  const parts = shown.map((entry) =>
    [`${entry.title}\n${counts(entry)}`, ...entry.answer.map(wrapped)].join("\n\n"),
  );
  if (shown.length < entries.length) {
    const [rest, all] = [entries.length - shown.length, entries.length].map(number);
    parts.push(
      `${rest} of the ${all} entries show neither extra passes nor dead rows piling up. --json lists them too.`,
    );
  }
  return parts.join("\n\n\n");
}

function counts(entry: LogEntry): string {
  const [oldest, newest] = entry.versions;
  const rows: [string, string | number | null][] = [
    ["PostgreSQL", oldest === newest ? `${oldest}` : `${oldest} to ${newest}`],
    ["index scans", entry.indexScans],
    ["pages", entry.pages],
    ["pages with dead TIDs", entry.deadPages],
    ["dead TIDs", entry.deadItems],
    [entry.kind === "progress" ? "TIDs in the store" : "dead tuples", entry.deadTuples],
    ["tuples removed", entry.removed],
    [entry.kind === "statistics" ? "live tuples" : "tuples that remain", entry.remain],
    ["not yet removable", entry.notYetRemovable],
  ];
  return rows
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `  ${name.padEnd(22)}${number(value ?? "")}`)
    .join("\n");
}

function number(value: number | string): string {
  return value.toLocaleString("en");
}

function wrapped(paragraph: string): string {
  const line = new RegExp(`(.{1,${WIDTH - 2}})(?: |$)`, "g");
  return paragraph.replace(line, "  $1\n").trimEnd();
}
