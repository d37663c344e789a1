// The answer to the reader's own log, above the figure.

import { html, nothing } from "lit/html.js";
import { button } from "../../controls/fields.js";
import type { LogView, VacuumCommand } from "../../wasm/compactify.js";

export function answer(log: LogView | null, send: (command: VacuumCommand) => void): unknown {
  if (!log) return nothing;
  const choose = ({ target }: Event): void =>
    send({ entry: (target as HTMLSelectElement).selectedIndex });
  const menu = html`<label class="field"><span>${log.menu}</span>
    <select aria-label=${log.menu} @change=${choose}>
      ${log.entries.map(({ label }, place) => html`<option .selected=${place === log.chosen}>${label}</option>`)}
    </select>
  </label>`;
  return html`<section class="answer" aria-label="The answer to your log" tabindex="-1" data-opened>
    <div class="row">
      <strong>${log.title}</strong>
      <span class="end">${button("Close", () => send("closeLog"))}</span>
    </div>
    ${log.entries.length > 1 ? menu : nothing}
    ${log.answer.map((paragraph) => html`<p>${paragraph}</p>`)}
    <p class="hint">${log.note}</p>
  </section>`;
}
