// `--check`: holds the prediction against the page that the real VACUUM left.

import type { Verdict } from "compactify";

/** More would bury the causes. `--json` has them all. */
const MOST_DIFFERENCES = 12;

export const DIFFERS = 3;

export function verdictText({ summary, causes, differences }: Verdict): string {
  const places = differences
    .slice(0, MOST_DIFFERENCES)
    .map(({ place, predicted, found }) => `  ${place}: predicted ${predicted}, found ${found}`);
  const rest = differences.length - places.length;
  if (rest > 0) places.push(`  and ${rest.toLocaleString("en-US")} more`);
  return [summary, ...causes, places.join("\n")].filter(Boolean).join("\n\n");
}
