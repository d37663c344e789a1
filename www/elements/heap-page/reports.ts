// What the figure has to say about a page, and about the algorithms on it.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { table } from "../../controls/results.js";
import type { Comparison } from "../../wasm/compactify.js";

type Report = TemplateResult | typeof nothing;

export function problems(messages: readonly string[]): Report {
  if (messages.length === 0) return nothing;
  return html`<div class="notice report" role="group" aria-label="Damage" tabindex="0">
    <strong>This page is damaged, so compacting it is refused. The faults are outlined.</strong>
    <ul>${messages.map((message) => html`<li>${message}</li>`)}</ul>
  </div>`;
}

export function comparison(view: Comparison | null): Report {
  if (!view) return nothing;
  return html`<div class="comparison drawer"><p class="verdict">${view.verdict}</p>${table(view.table, view.shown)}<p class="timing" aria-live="polite">${view.timing}</p></div>`;
}
