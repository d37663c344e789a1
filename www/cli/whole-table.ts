// `--table`: what VACUUM and VACUUM FULL would make of a whole table.

import { isatty } from "node:tty";
import { type Source, type TableReport, TableSurvey } from "compactify";
import { dataDirectoryOf, outcomesFrom, versionBeside } from "./data-directory.js";
import { blamingOptions, UsageError } from "./errors.js";
import { chunksOf } from "./input.js";
import type { Options } from "./options.js";
import { segmentsOf } from "./segments.js";
import { Progress, print } from "./terminal.js";

const BLOCK = 8192;

export async function reportOnTable(options: Options): Promise<void> {
  const { file, xact, fillfactor, indexes, json } = options;
  // Asking `process.stdin` would make a pipe stop blocking.
  if (file === undefined && isatty(0)) {
    throw new UsageError("Name the table's file, or pipe its pages in from psql.");
  }
  const path = file === "-" ? undefined : file;
  // Tried alone, so that a wrong option is not blamed on the input.
  blamingOptions(() => new TableSurvey({ postgres: options.postgres, fillfactor }).free());

  const segments = path === undefined ? [] : segmentsOf(path);
  const survey = new TableSurvey({
    postgres: options.postgres ?? versionBeside(path, xact),
    fillfactor,
    indexes,
    fileName: segments[0]?.path,
    ...(xact !== undefined && outcomesFrom(xact)),
  });
  const size = segments.reduce((sum, segment) => sum + segment.size, 0);
  const progress = new Progress();
  let isEmpty = true;
  try {
    for (const source of path === undefined ? [path] : segments.map((segment) => segment.path)) {
      for await (const chunk of chunksOf(source)) {
        survey.add(chunk);
        isEmpty &&= chunk.length === 0;
        progress.show(() => howFar(survey, size));
      }
    }
  } finally {
    progress.clear();
  }
  // A table's file may be empty, but an empty pipe means that psql has failed.
  if (isEmpty && path === undefined) throw new Error("The input is empty.");

  const report = survey.finish();
  print(json ? JSON.stringify(report, null, 2) : text(report, path, xact));
  if (report.unreadableBlocks > 0) process.exitCode = 1;
}

/** What a report on one page opens with, lest it be taken for one on the table. */
export function oneOfMany(source: Source | null, { block = 0 }: Options): string {
  if (!source || source.blocks === 1) return "";
  const blocks = source.blocks.toLocaleString("en-US");
  return `This shows only one block of ${blocks}: block ${block}. Add --table for the whole table, or --block N for another.\n\n`;
}

function howFar(survey: TableSurvey, size: number): string {
  const { blocks, total } = survey.progress();
  const all = total ?? size / BLOCK;
  const share = blocks <= all && all > 0 ? ` (${Math.floor((100 * blocks) / all)}%)` : "";
  return `Read ${blocks.toLocaleString("en-US")} blocks${share}`;
}

function text(report: TableReport, path: string | undefined, xact: string | undefined): string {
  const notes = report.notes.map((note) => `Note: ${note}`);
  const paragraphs = [report.summary, notes, report.range ? remedies(report, path, xact) : []];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function remedies(report: TableReport, path: string | undefined, xact?: string): string[] {
  const folder = (path && dataDirectoryOf(path)) ?? "$PGDATA";
  return [
    "To close the range, do one of these:",
    xact === undefined
      ? `- Run CHECKPOINT, and add --xact "${folder}/pg_xact".`
      : "- Run CHECKPOINT, and give --xact the server's own pg_xact, with pg_multixact beside it.",
    "- Stream the table from its server: compactify --query TABLE --table | psql | compactify --table",
    "- Save the output of this query in a file, and give that to --xact:",
    "",
    `${report.outcomesQuery}`,
  ];
}
