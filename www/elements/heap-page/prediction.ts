// Checking the prediction: the page after the real VACUUM goes in, and a verdict comes out.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { submitted } from "../../controls/fields.js";
import { table } from "../../controls/results.js";
import type { VerdictView } from "../../wasm/compactify.js";
import type { Send } from "./controls.js";

export function checker(verdict: VerdictView | null, send: Send): TemplateResult {
  return html`<form class="drawer" @submit=${submitted((values) => send({ check: `${values.get("after")}` }))}>
    <p>Run VACUUM on the table, fetch the same page again, and paste it here.</p>
    <textarea name="after" rows="3" aria-label="The page after VACUUM" spellcheck="false"></textarea>
    <div class="row"><button>Check</button></div>
    <div class="drawer checked" aria-live="polite">${verdict ? outcome(verdict) : nothing}</div>
  </form>`;
}

function outcome({ matches, summary, causes, differences }: VerdictView): TemplateResult {
  return html`<p><strong>${matches ? "✓" : "✗"} ${summary}</strong></p>
    ${causes.map((cause) => html`<p>${cause}</p>`)}
    ${table(differences)}`;
}
