// The drawer that goes inside the tuples: columns, and the bytes themselves.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { button } from "../../controls/fields.js";
import type { HeapView, HexLine } from "../../wasm/compactify.js";
import type { Send } from "./controls.js";

export function columnsAndBytes({ columns, hex }: HeapView, send: Send): TemplateResult {
  // Half a definition is no mistake yet, so only leaving the box brings a refusal.
  const typed = ({ target, type }: Event): void => {
    const { value } = target as HTMLTextAreaElement;
    send(type === "input" ? { draftColumns: value } : { columns: value });
  };
  return html`<div class="drawer">
    <label class="drawer">
      <span class="hint">Give the table's column types or its CREATE TABLE, and pointing at a tuple shows its values.</span>
      <textarea rows="2" aria-label="Columns" placeholder="a int, b text" spellcheck="false" .value=${columns} @input=${typed} @change=${typed}></textarea>
    </label>
    <div class="row">
      <div class="group">
        ${button("Earlier bytes", () => send({ hex: "earlier" }))}
        ${button("Later bytes", () => send({ hex: "later" }))}
        ${button("Free space", () => send({ hex: "freeSpace" }))}
      </div>
      <span class="hint">${hex?.note}</span>
    </div>
    ${hex ? html`<ul class="hex" aria-label="Bytes">${hex.lines.map(line)}</ul>` : nothing}
  </div>`;
}

function line({ offset, hex, text, owner, selected }: HexLine): TemplateResult {
  return html`<li class=${selected ? "marked" : ""}><span>${offset}</span><b>${hex}</b><b>${text}</b><span>${owner}</span></li>`;
}
