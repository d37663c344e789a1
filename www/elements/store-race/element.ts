import { html, nothing, type TemplateResult } from "lit/html.js";
import { download } from "../../controls/download.js";
import { button, menu } from "../../controls/fields.js";
import { runner, table } from "../../controls/results.js";
import { flagField, settingsForm, textField } from "../../controls/settings.js";
import type { Fault, RaceCommand, RaceView } from "../../wasm/compactify.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import type { Properties } from "../base/properties.js";
import styles from "./styles.css";

/**
 * All the dead-tuple stores, built and searched against the clock.
 *
 * @tagname pg-store-race
 */
export class StoreRaceElement extends FigureElement<RaceCommand, RaceView> {
  /** @internal */
  static readonly tag = "pg-store-race";
  /** @internal */
  static readonly styles = styles;

  /** @internal */
  protected template(view: RaceView, refusal: TemplateResult): TemplateResult {
    const { send } = this.commands;
    const fields = [
      textField("Blocks", "blocks", view.fields),
      textField("Dead in each", "dead", view.fields),
      textField("Spacing (0: random)", "spacing", view.fields),
      textField("Dirty blocks", "dirty", view.fields),
      flagField("Make every lookup", "full", view.heat.full),
    ];
    return html`<div class="figure">
      <div class="row">
        <span class="settings">${menu("Table", view.presets, view.preset, (preset) => send({ preset }))}</span>
        ${runner(
          "Race",
          view.job,
          () => this.commands.sendAfterForm("start"),
          () => send({ job: "cancel" }),
        )}
      </div>
      ${refusal}
      <canvas role="img" aria-label="Bar charts of each store's memory, build time and lookup times"></canvas>
      <p class="caption" aria-live=${view.job ? "off" : "polite"}>${view.caption}</p>
      <p class="hint footnote">${view.footnote}</p>
      <div class="drawers">
        <details>
          <summary>Change the table</summary>
          <div class="drawer">${settingsForm((fields) => send({ fields }), fields)}</div>
        </details>
        <details>
          <summary>Why PostgreSQL 17 replaced the array</summary>
          <div class="drawer"><div class="cards">${view.faults.map(fault)}</div></div>
        </details>
        ${results(view)}
      </div>
    </div>`;
  }
}

function results({ results, heat }: RaceView): unknown {
  if (!results) return nothing;
  const json = (): string => JSON.stringify({ ...heat, scores: results.scores }, null, 2);
  return html`<details><summary>The results as a table</summary>${table(results.table)}</details>
    <div class="group end">
      ${button("Download CSV", () => download("store-race.csv", "text/csv", results.csv))}
      ${button("Download JSON", () => download("store-race.json", "application/json", json()))}
    </div>`;
}

function fault({ title, text, share }: Fault): TemplateResult {
  return html`<div>
    <strong>${title}</strong>
    <progress aria-hidden="true" value=${share}></progress>
    <p class="hint">${text}</p>
  </div>`;
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-store-race": StoreRaceElement & Properties<"pg-store-race">;
  }
}

define(StoreRaceElement);
