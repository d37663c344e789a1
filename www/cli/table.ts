// A report as text.

import type { ServerSummary } from "compactify";
import type { Cost, Report } from "./report.js";

const COLUMNS: [heading: string, field: keyof Cost][] = [
  ["algorithm", "algorithm"],
  ["bytes moved", "bytesMoved"],
  ["bytes copied", "bytesCopied"],
  ["copy calls", "copyCalls"],
  ["comparisons", "comparisons"],
  ["scratch bytes", "scratchBytes"],
];

const show = (value: number | string | null): string => value?.toLocaleString("en-US") ?? "unknown";
const count = (n: number, noun: string): string => `${show(n)} ${noun}${n === 1 ? "" : "s"}`;

export function table(report: Report): string {
  const costs = report.bytesFreed === null ? [] : [rows(report.algorithms)];
  const paragraphs = [summary(report), ...costs, notes(report)];
  return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
}

function summary({ source, tuples, tuplesRemoved, bytesFreed, lowerBound }: Report): string[] {
  const removed = `${show(tuplesRemoved)} of ${count(tuples, "tuple")}`;
  return [
    ...(source ? [`Block ${source.blockNumber}, read as ${source.form}.`] : []),
    ...(source?.server ? [server(source.server)] : []),
    ...(bytesFreed === null || lowerBound === null
      ? [`Pruning removes ${removed}.`, "How many bytes it frees and moves is unknown."]
      : [
          `Pruning removes ${removed} and frees ${count(bytesFreed, "byte")}.`,
          `No algorithm can move fewer than ${count(lowerBound, "byte")}.`,
        ]),
  ];
}

function rows(costs: Cost[]): string[] {
  const columns = COLUMNS.map(([heading, field], index) => {
    const cells = [heading, ...costs.map((cost) => show(cost[field]))];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => (index === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  return Array.from({ length: costs.length + 1 }, (_, row) =>
    columns.map((cells) => cells[row]).join("  "),
  );
}

function server({ postgres, oldestXmin }: ServerSummary): string {
  const horizon =
    oldestXmin === null ? "nothing holding the horizon back" : `the horizon at ${oldestXmin}`;
  return `The server is PostgreSQL ${postgres}, with ${horizon}.`;
}

/** The reader has a note of its own for inserts that are in doubt. */
function notes({ source, doubts }: Report): string[] {
  const doubted = doubts.flatMap((doubt) => (doubt.insert ? [] : doubt.lps)).length;
  const doubt = `No hint bit confirms the delete or update of ${count(doubted, "tuple")}, which is taken to have committed.`;
  return [...(source?.notes ?? []), ...(doubted > 0 ? [doubt] : [])].map((note) => `Note: ${note}`);
}
