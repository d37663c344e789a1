// A report as text.

import type { ServerSummary } from "compactify";
import { columns, count, show } from "./columns.js";
import type { Report } from "./report.js";

export function table(report: Report): string {
  const costs = report.bytesFreed === null ? [] : [rows(report), ...timing(report)];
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

function rows({ algorithms, times }: Report): string[] {
  const timeOf = (name: string): number | string => {
    const timing = times?.timings.find(({ algorithm }) => algorithm === name);
    return timing ? Math.round(timing.nanoseconds) : "not timed";
  };
  return columns(algorithms, {
    algorithm: (cost) => cost.algorithm,
    "bytes moved": (cost) => cost.bytesMoved,
    "bytes copied": (cost) => cost.bytesCopied,
    "copy calls": (cost) => cost.copyCalls,
    comparisons: (cost) => cost.comparisons,
    "scratch bytes": (cost) => cost.scratchBytes,
    ...(times ? { nanoseconds: (cost) => timeOf(cost.algorithm) } : {}),
  });
}

function timing({ times }: Report): string[][] {
  const method = "The times are for pages like this one, in WebAssembly on this machine.";
  return times ? [[times.summary, method]] : [];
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
