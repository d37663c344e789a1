import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { saveExport } from "../../controls/download.js";
import {
  button,
  checkbox,
  cursorKeys,
  keys,
  menu,
  segments,
  spotOf,
} from "../../controls/fields.js";
import { runner, table } from "../../controls/results.js";
import type {
  Algorithm,
  Experiment,
  MapCommand,
  MapView,
  Metric,
  Preset,
} from "../../wasm/compactify.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import { NestedFigure } from "../base/nested-figure.js";
import type { Properties } from "../base/properties.js";
import styles from "./styles.css";

/**
 * Where one algorithm overtakes another.
 *
 * @tagname pg-compaction-map
 */
export class CompactionMapElement extends FigureElement<MapCommand, MapView> {
  /** @internal */
  static readonly tag = "pg-compaction-map";
  /** @internal */
  static readonly styles = styles;

  readonly #nested = new NestedFigure(this, () => this.commands.send("close"));

  /** @internal */
  protected template(view: MapView, refusal: TemplateResult): TemplateResult {
    const { send } = this.commands;
    const { experiment } = view.setup;
    const worst = (text: string, side: number): TemplateResult =>
      html`<p class="worst"><span>${text}</span>${button("Watch it", () => send({ openWorst: side }))}</p>`;
    const toggled = (event: Event): void =>
      send({ listCells: (event.target as HTMLDetailsElement).open });
    return html`<div class="figure">
        <div class="row">
          ${segments("Experiment", view.experiments, experiment, (experiment: Experiment) => send({ experiment }))}
          ${runner(
            "Measure",
            view.job,
            () => send("measure"),
            () => send({ job: "cancel" }),
          )}
        </div>
        ${experiment === "replay" ? nothing : this.#conditions(view)}
        ${refusal}
        ${this.#canvas(experiment)}
        <p class="caption" aria-live=${view.job ? "off" : "polite"}>${view.caption}</p>
        ${
          experiment === "map"
            ? html`<div class="group settings lesser"><span>Real workloads</span>
                ${view.workloads.map(({ value, label }) => button(label, () => send({ openWorkload: value as Preset })))}
              </div>
              <div class="drawers"><details @toggle=${toggled}>
                <summary>The map as a table</summary>${table(view.table)}
              </details>
              <span class="end">${button("Download CSV", () => this.#download())}</span></div>`
            : html`${table(view.table)}${view.worst.map(worst)}`
        }
        ${this.#nested.template(view.opened)}
      </div>`;
  }

  #download(): void {
    const name = "compaction-map.csv";
    this.commands.attempt((figure) => saveExport(name, figure.export(name)));
  }

  #conditions(view: MapView): TemplateResult {
    const { send } = this.commands;
    const { experiment, rivals, disorder, mixed } = view.setup;
    const rival = (label: string, side: 0 | 1): TemplateResult =>
      menu(label, view.algorithms, rivals[side], (algorithm: Algorithm) =>
        send({ rival: [side, algorithm] }),
      );
    const slid = (event: Event): void =>
      send({ disorder: (event.target as HTMLInputElement).valueAsNumber });
    const pages = html`${menu("Show", view.metrics, view.metric, (metric: Metric) => send({ metric }))}
      <label class="field"><span>Disorder</span>
        <input type="range" aria-label="Disorder" max="100" step="10" .valueAsNumber=${live(disorder)} @input=${slid}>
        <output>${disorder}%</output>
      </label>
      ${checkbox("Mixed sizes", mixed, (mixed) => send({ mixed }))}`;
    return html`<div class="row settings">
      ${rival("Algorithm", 0)} ${rival("Against", 1)} ${experiment === "map" ? pages : nothing}
    </div>`;
  }

  #canvas(experiment: Experiment): TemplateResult {
    const { send } = this.commands;
    const clicked = (event: MouseEvent): void => send({ press: spotOf(event, 0) });
    if (experiment === "replay") {
      return html`<canvas role="img" aria-label="Each algorithm's time, round by round"></canvas>`;
    }
    if (experiment === "rule") {
      return html`<canvas class="clickable" role="img" aria-label="Who won on each kind of page" @click=${clicked}></canvas>`;
    }
    const pressed = keys({ ...cursorKeys((move) => send({ move })), Enter: () => send("open") });
    const hovered = (event: MouseEvent): void =>
      void this.commands.sendQuietly({ hover: spotOf(event, 0) });
    return html`<canvas class="clickable" role="application" tabindex="0"
      aria-label="The map. Arrow keys move between cells; Enter opens a page."
      @click=${clicked} @mousemove=${hovered} @mouseleave=${hovered} @keydown=${pressed}></canvas>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-compaction-map": CompactionMapElement & Properties<"pg-compaction-map">;
  }
}

define(CompactionMapElement);
