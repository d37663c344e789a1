// Reads the command line, and refuses options that do not go together.

import { parseArgs } from "node:util";
import { ATTRIBUTE_OPTIONS, attributesAmong } from "./attributes.js";
import { blamingOptions, UsageError } from "./errors.js";
import { namesModule } from "./own-algorithm.js";

const OPTIONS = {
  page: { type: "string" },
  link: { type: "string" },
  figure: { type: "string" },
  sql: { type: "string" },
  story: { type: "string" },
  connect: { type: "string" },
  timeout: { type: "string" },
  block: { type: "string" },
  postgres: { type: "string" },
  delete: { type: "string" },
  freeze: { type: "boolean" },
  query: { type: "string" },
  check: { type: "string" },
  table: { type: "boolean" },
  xact: { type: "string" },
  fillfactor: { type: "string" },
  indexes: { type: "string" },
  time: { type: "boolean" },
  json: { type: "boolean" },
  svg: { type: "string" },
  stills: { type: "string" },
  step: { type: "string" },
  algorithm: { type: "string" },
  width: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

type Name = keyof typeof OPTIONS | "file";
export type Options = ReturnType<typeof parseOptions>;

const EXCLUSIVE: Name[][] = [
  ["file", "page", "link", "sql"],
  ["file", "page", "link", "story"],
  ["figure", "link", "sql"],
  ["figure", "story"],
  ["block", "page", "link"],
  ["json", "svg", "stills"],
  ["step", "stills"],
  ["time", "svg", "stills", "query"],
  ["time", "check", "sql"],
  ["time", "story"],
  ["query", "file", "page", "link"],
  ["query", "check", "svg", "stills"],
  ["query", "json"],
  ["query", "check", "sql"],
  ["query", "check", "story"],
  ["query", "check", "delete"],
];
const FOR_RECORDING: Name[] = ["connect", "timeout"];
const FOR_TABLES: Name[] = ["xact", "fillfactor"];
const WITH_TABLES = ["table", "file", "postgres", "indexes", "json", "query", ...FOR_TABLES];
/** These attributes also say what a table or JSON is about. */
const FOR_REPORTS = ["page", "block", "postgres", "delete", "freeze"];

export function parseOptions(args: string[]) {
  const { values, positionals } = blamingOptions(() =>
    parseArgs({ args, options: { ...ATTRIBUTE_OPTIONS, ...OPTIONS }, allowPositionals: true }),
  );
  if (positionals.length > 1) throw new UsageError(`Name one file, not ${positionals.length}.`);
  const given = { ...values, file: positionals[0] };
  const [empty] = Object.entries(given).find(([, value]) => value === "") ?? [];
  if (empty) throw new UsageError(`The value for ${label(empty)} is empty.`);
  if (!given.help && !given.version) ensureCoherent(given);
  return {
    ...given,
    attributes: attributesAmong(values),
    timeout: wholeNumber("timeout", given.timeout),
    block: wholeNumber("block", given.block),
    postgres: wholeNumber("postgres", given.postgres),
    fillfactor: wholeNumber("fillfactor", given.fillfactor),
    indexes: given.table ? wholeNumber("indexes", given.indexes) : undefined,
    width: wholeNumber("width", given.width),
  };
}

function ensureCoherent(given: Partial<Record<Name, unknown>>): void {
  const among = (names: Name[]): string[] =>
    names.filter((name) => given[name] !== undefined).map(label);

  for (const [first, second] of EXCLUSIVE.map(among)) {
    if (second) throw new UsageError(`Give ${first} or ${second}, not both.`);
  }
  if (given.table) {
    const allowed = given.query === undefined ? WITH_TABLES : ["table", "query"];
    const [other] = among((Object.keys(given) as Name[]).filter((name) => !allowed.includes(name)));
    const subject = given.query === undefined ? "--table" : "--query";
    if (other) throw new UsageError(`Give ${subject} or ${other}, not both.`);
    return;
  }
  const [tableless] = among(FOR_TABLES);
  if (tableless) throw new UsageError(`${tableless} is for a whole table. Add --table.`);
  if (given.freeze && among(["check", "svg", "stills"]).length === 0) {
    throw new UsageError("--freeze is for --check and for stills.");
  }
  if (given.check === "-" && (given.file ?? given.page ?? "-") === "-") {
    throw new UsageError("Only one of the two pages can come from standard input.");
  }
  const [unrecorded] = among(FOR_RECORDING);
  if (unrecorded && given.sql === undefined) {
    throw new UsageError(`${unrecorded} is for recording. Add --sql.`);
  }
  if (given.time && namesModule(given.algorithm) && (given.file ?? given.page) === undefined) {
    throw new UsageError("--time times our algorithms on one page. Name a file or a --page.");
  }
  const isStory = among(["sql", "story"]).length > 0;
  const reported = isStory ? ["algorithm"] : [...FOR_REPORTS];
  if (namesModule(given.algorithm)) reported.push("algorithm");
  const drawn = Object.keys(attributesAmong(given)).filter((name) => !reported.includes(name));
  const [idle] = [...among(["link", "figure"]), ...drawn.map(label), ...among(["width"])];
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
