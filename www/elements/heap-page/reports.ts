// What the figure has to say about a page, and about the algorithms on it.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { button } from "../../controls/fields.js";
import { table } from "../../controls/results.js";
import type { Comparison, DoubtView } from "../../wasm/compactify.js";
import type { Send } from "./controls.js";

type Report = TemplateResult | typeof nothing;

export function problems(messages: readonly string[]): Report {
  if (messages.length === 0) return nothing;
  return html`<div class="notice report" role="group" aria-label="Damage" tabindex="0">
    <strong>This page is damaged, so compacting it is refused. The faults are outlined.</strong>
    <ul>${messages.map((message) => html`<li>${message}</li>`)}</ul>
  </div>`;
}

export function doubts(list: readonly DoubtView[], send: Send): Report {
  if (list.length === 0) return nothing;
  const doubt = ({ text, lp, canCommit }: DoubtView): TemplateResult => html`<li class="group">
    ${text}
    ${canCommit ? button("It committed", () => send({ settle: { lp, outcome: "committed" } })) : nothing}
    ${button("It rolled back", () => send({ settle: { lp, outcome: "aborted" } }))}
    ${button("It is still running", () => send({ settle: { lp, outcome: "running" } }))}
  </li>`;
  return html`<div class="notice mild report">
    <strong>Nothing on the page says how these ended. They are taken to have committed.</strong>
    <p>If you do not know, fetch the page with the query under “Open your own page”.</p>
    <ul class="doubts">${list.map(doubt)}</ul>
  </div>`;
}

export function comparison(view: Comparison | null): Report {
  if (!view) return nothing;
  return html`<div class="comparison drawer"><p class="verdict">${view.verdict}</p>${table(view.table, view.shown)}</div>`;
}
