// Starting a measurement, and showing what came of it.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { JobView, TableView } from "../wasm/compactify.js";

/** One button that starts and cancels, so that the keyboard's focus can stay on it. */
export function runner(
  label: string,
  job: JobView<unknown> | null,
  start: () => void,
  cancel: () => void,
): TemplateResult {
  // Leaving a field would end the job, and the click would then start another.
  const keepFocus = (event: Event): void => void (job && event.preventDefault());
  return html`<div class="group runner">
    ${job ? html`<progress aria-label="Progress" value=${job.progress}></progress>` : nothing}
    <button type="button" class=${job ? "" : "primary"} @mousedown=${keepFocus} @click=${job ? cancel : start}>${job ? "Cancel" : label}</button>
  </div>`;
}

/** The first cell of each row names it. */
export function table(view: TableView | null, marked: readonly number[] = []): unknown {
  if (!view) return nothing;
  const row = ([name, ...cells]: string[], index: number): TemplateResult =>
    html`<tr class=${marked.includes(index) ? "marked" : ""}>
      <th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<p class="hint">${view.title}</p>
    <div class="table" role="group" aria-label=${view.title} tabindex="0">
      <table>
        <thead><tr>${view.head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>${view.rows.map(row)}</tbody>
      </table>
    </div>`;
}
