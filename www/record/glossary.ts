// How the server prints the values that a story's reader cannot decode: enums, arrays, jsonb and such.

import { KEPT_VALUES } from "./limits.js";
import { plainVarlenas } from "./read/datums.js";
import { tuplesOf, xminOf } from "./read/page.js";
import type { Column } from "./read/table.js";
import { type Ask, OUTPUT_FUNCTIONS, shortened } from "./server.js";
import type { TransactionLog } from "./transaction-log.js";

export interface Printed {
  type: string;
  /** As they lie in a tuple. */
  bytes: Uint8Array;
  text: string;
}

const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Glossary {
  readonly #values = new Map<string, Printed>();

  get values(): Printed[] {
    return [...this.#values.values()];
  }

  async update(
    ask: Ask,
    columns: Column[],
    pages: Uint8Array[],
    log: TransactionLog,
  ): Promise<void> {
    for (const { type, labels } of columns) {
      for (const [oid, text] of labels) {
        const bytes = new Uint8Array(4);
        new DataView(bytes.buffer).setUint32(0, oid, true);
        this.#add({ type, bytes, text });
      }
    }
    if (!columns.some(({ output }) => OUTPUT_FUNCTIONS.includes(output))) return;

    const [added, calls]: [Printed[], string[]] = [[], []];
    for (const tuple of pages.flatMap((page) => [...tuplesOf(page).values()])) {
      // Its columns may have been rolled back too, and an output function trusts the bytes it gets.
      if (log.transactions.get(xminOf(tuple))?.end?.committed === false) continue;
      for (const { column, bytes, contents } of plainVarlenas(tuple, columns)) {
        const value = { type: column.type, bytes: bytes.slice(), text: "" };
        if (!OUTPUT_FUNCTIONS.includes(column.output) || !this.#add(value)) continue;
        added.push(value);
        calls.push(`compactify.${column.output}(decode('${hex(contents)}', 'hex'))::text`);
      }
    }
    if (added.length === 0) return;
    const [printed] = await ask<{ texts: string[] }>(`SELECT ARRAY[${calls}] AS texts`);
    for (const [index, value] of added.entries())
      value.text = shortened(printed?.texts[index] ?? "");
  }

  /** Tells whether it is new, and there was room. */
  #add(value: Printed): boolean {
    if (this.#values.size === KEPT_VALUES) return false;
    const key = `${value.type} ${hex(value.bytes)}`;
    return !this.#values.has(key) && !!this.#values.set(key, value);
  }
}
