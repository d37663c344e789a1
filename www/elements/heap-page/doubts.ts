// The transactions whose outcome the page does not tell, for the reader to settle.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { button } from "../../controls/fields.js";
import type { DoubtView } from "../../wasm/compactify.js";
import type { Send } from "./controls.js";

export function doubts(list: readonly DoubtView[], send: Send): unknown {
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
