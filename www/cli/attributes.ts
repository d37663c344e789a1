// Each attribute of an element is an option of the same name.

import { FIGURES } from "../wasm/declarations.js";

/** A still has no page around it, so it takes no `src`, `for` or the like. */
const portable = (kind: "values" | "flags"): string[] =>
  Object.values(FIGURES).flatMap((roles) => {
    const ofThePage: string[] = [...roles.sources, ...roles.layout];
    return roles[kind].filter((name) => !ofThePage.includes(name));
  });

export const ATTRIBUTE_OPTIONS: Record<string, { type: "string" | "boolean" }> = Object.fromEntries(
  [
    ...portable("flags").map((name) => [name, { type: "boolean" }]),
    ...portable("values").map((name) => [name, { type: "string" }]),
  ],
);

/** Those among a command line's values. A flag is an attribute with no text. */
export function attributesAmong(values: object): Record<string, string> {
  const given = Object.entries(values).filter(([name]) => Object.hasOwn(ATTRIBUTE_OPTIONS, name));
  return Object.fromEntries(given.map(([name, value]) => [name, value === true ? "" : value]));
}
