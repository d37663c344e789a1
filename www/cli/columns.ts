// Numbers and tables as text.

export const show = (value: number | string | null): string =>
  value?.toLocaleString("en-US", { maximumFractionDigits: 1 }) ?? "unknown";

export const count = (n: number, noun: string): string => `${show(n)} ${noun}${n === 1 ? "" : "s"}`;

/** The first column names the rows, and the others are aligned to the right. */
export function columns<Row>(
  rows: readonly Row[],
  cells: Record<string, (row: Row) => number | string | null>,
): string[] {
  const padded = Object.entries(cells).map(([heading, cell], index) => {
    const texts = [heading, ...rows.map((row) => show(cell(row)))];
    const width = Math.max(...texts.map((text) => text.length));
    return texts.map((text) => (index === 0 ? text.padEnd(width) : text.padStart(width)));
  });
  return Array.from({ length: rows.length + 1 }, (_, row) =>
    padded.map((texts) => texts[row]).join("  "),
  );
}
