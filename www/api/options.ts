// Catches a misspelt option, which would otherwise only change the answer.

import { distance } from "fastest-levenshtein";

/** Has each name of `Options` as a key, so the compiler keeps the two alike. */
export type Names<Options> = Record<keyof Options, true>;

const warned = new Set<string>();

/** For a function whose released callers must go on running. A loop gets its warning once. */
export function warnOfStrays<Options>(call: string, options: Options, names: Names<Options>): void {
  for (const fault of faultsOf(call, options, names)) {
    if (!warned.has(fault)) console.warn(`compactify: ${fault}`);
    warned.add(fault);
  }
}

export function refuseStrays<Options>(call: string, options: Options, names: Names<Options>): void {
  const [fault] = faultsOf(call, options, names);
  if (fault) throw new Error(fault);
}

function faultsOf(call: string, options: unknown, names: object): string[] {
  const known = Object.keys(names);
  if (typeof options !== "object" || options === null) {
    const given = typeof options === "string" ? `"${options}"` : String(options);
    return [`${call} takes an object of options, such as { ${known[0]}: … }, not ${given}.`];
  }
  return Object.keys(options)
    .filter((name) => !Object.hasOwn(names, name))
    .map((name) => `${call} has no option "${name}". The nearest is "${nearest(name, known)}".`);
}

/** By the share of letters that differ. Their number alone would favour the short names. */
function nearest(given: string, known: string[]): string {
  const gap = (name: string): number => distance(given, name) / Math.max(given.length, name.length);
  return known.reduce((best, name) => (gap(name) < gap(best) ? name : best));
}
