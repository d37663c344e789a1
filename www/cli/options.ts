// Reads the command line, and refuses options that do not go together.

import { parseArgs } from "node:util";
import { blamingOptions, UsageError } from "./errors.js";

const OPTIONS = {
  page: { type: "string" },
  link: { type: "string" },
  block: { type: "string" },
  postgres: { type: "string" },
  delete: { type: "string" },
  freeze: { type: "boolean" },
  query: { type: "string" },
  check: { type: "string" },
  json: { type: "boolean" },
  svg: { type: "string" },
  stills: { type: "string" },
  step: { type: "string" },
  algorithm: { type: "string" },
  compare: { type: "string" },
  theme: { type: "string" },
  width: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

type Name = keyof typeof OPTIONS | "file";
export type Options = ReturnType<typeof parseOptions>;

const EXCLUSIVE: Name[][] = [
  ["file", "page", "link"],
  ["block", "page", "link"],
  ["json", "svg", "stills"],
  ["step", "stills"],
  ["query", "file", "page", "link"],
  ["query", "check", "svg", "stills"],
  ["query", "json"],
  ["query", "check", "delete"],
];
const FOR_STILLS: Name[] = ["link", "step", "algorithm", "compare", "theme", "width"];

export function parseOptions(args: string[]) {
  const { values, positionals } = blamingOptions(() =>
    parseArgs({ args, options: OPTIONS, allowPositionals: true }),
  );
  if (positionals.length > 1) throw new UsageError(`Name one file, not ${positionals.length}.`);
  const given = { ...values, file: positionals[0] };
  const [empty] = Object.entries(given).find(([, value]) => value === "") ?? [];
  if (empty) throw new UsageError(`The value for ${label(empty)} is empty.`);
  if (!given.help && !given.version) ensureCoherent(given);
  return {
    ...given,
    block: wholeNumber("block", given.block),
    postgres: wholeNumber("postgres", given.postgres),
    width: wholeNumber("width", given.width),
  };
}

function ensureCoherent(given: Partial<Record<Name, unknown>>): void {
  const among = (names: Name[]): string[] =>
    names.filter((name) => given[name] !== undefined).map(label);

  for (const [first, second] of EXCLUSIVE.map(among)) {
    if (second) throw new UsageError(`Give ${first} or ${second}, not both.`);
  }
  if (given.freeze && among(["check", "svg", "stills"]).length === 0) {
    throw new UsageError("--freeze is for --check and for stills.");
  }
  if (given.check === "-" && (given.file ?? given.page ?? "-") === "-") {
    throw new UsageError("Only one of the two pages can come from standard input.");
  }
  const [idle] = among(FOR_STILLS);
  if (idle && among(["svg", "stills"]).length === 0) {
    throw new UsageError(`${idle} is for stills. Add --svg or --stills.`);
  }
}

function label(name: string): string {
  return name === "file" ? "a file" : `--${name}`;
}

function wholeNumber(name: Name, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d{1,9}$/.test(text)) {
    throw new UsageError(`--${name} takes a whole number of up to nine digits, not "${text}".`);
  }
  return Number(text);
}
