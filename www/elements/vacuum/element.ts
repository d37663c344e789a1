import { html, nothing, type TemplateResult } from "lit/html.js";
import { messageOf } from "../../api/message.js";
import { button, facts, segments, spotOf } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import { runner, table } from "../../controls/results.js";
import { choiceField, flagField, settingsForm, textField } from "../../controls/settings.js";
import type {
  FigureHandle,
  Question,
  VacuumCommand,
  VacuumLaneView,
  VacuumView,
} from "../../wasm/compactify.js";
import type { ApplySource } from "../base/attribute-follower.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import { NestedFigure } from "../base/nested-figure.js";
import { dropping, pasteForm } from "../base/paste.js";
import type { Properties } from "../base/properties.js";
import { openOwn } from "../base/send-on.js";
import { type Brought, loadSrc } from "../base/source.js";
import { answer } from "./log.js";
import styles from "./styles.css";

const DELETES = ["every 2", "every 100", "random 20%", "clustered 20%", "oldest 1%"];

/**
 * A whole table's VACUUM, on one server or two.
 *
 * @tagname pg-vacuum
 */
export class VacuumElement extends FigureElement<VacuumCommand, VacuumView> {
  /** @internal */
  static readonly tag = "pg-vacuum";
  /** @internal */
  static readonly styles = styles;

  readonly #nested = new NestedFigure(this, () => this.commands.send("close"));
  /** That message stands beside the place to paste, and any other beside the form. */
  #refusedLog: string | undefined;

  /** @internal */
  protected override loadSource(figure: FigureHandle, signal: AbortSignal): Promise<ApplySource> {
    return loadSrc(this, figure, signal);
  }

  /** @internal */
  protected template(view: VacuumView, refusal: TemplateResult): TemplateResult {
    const { send } = this.commands;
    const running = view.question === "run";
    const isAboutLog = this.commands.refusal === this.#refusedLog;
    const { over, drop } = dropping(this.#open);
    return html`<div class="figure" @dragover=${over} @drop=${drop}>
      ${answer(view.log, send)}
      <div class="row">
        ${segments("Question", view.questions, view.question, (question: Question) => send({ question }))}
        ${runner(
          running ? "Run VACUUM" : "Work it out",
          view.job,
          () => this.commands.sendAfterForm("start"),
          () => send({ job: "cancel" }),
        )}
      </div>
      ${settingsForm((fields) => send({ fields }), form(view, running))}
      ${isAboutLog ? nothing : refusal}
      ${
        running
          ? html`<div>
                <div class="lanes">${view.lanes.map((lane, pane) => this.#lane(view, lane, pane))}</div>
                <div class="dock">${player(view.player, this.commands.transport, true)}</div>
              </div>
              <p class="hint more">
                Left out: the visibility map, freezing, cutting off empty pages, and the shape of an index.
              </p>`
          : html`<canvas role="img" aria-label="Index passes against memory, for each version"></canvas>
              <p class="caption">${view.caption}</p>
              ${table(view.table)}`
      }
      ${this.#nested.template(view.opened)}
      <div class="drawers"><details>
        <summary>Paste your own log</summary>
        <div class="drawer">
          <p>
            Paste the output of <code>VACUUM VERBOSE</code>, autovacuum's lines from the server's log, or
            rows of <code>pg_stat_progress_vacuum</code> or <code>pg_stat_user_tables</code>. Nothing
            leaves your browser.
          </p>
          ${pasteForm("log", "automatic vacuum of table …: index scans: 3", "Open a log file", this.#open)}
        </div>
      </details></div>
      ${isAboutLog ? refusal : nothing}
    </div>`;
  }

  readonly #open = (input: Brought): void => {
    const refuse = (error: unknown): void => {
      this.#refusedLog = messageOf(error);
      this.commands.refuse(error);
    };
    void openOwn(this, input, { refuse });
  };

  #lane(view: VacuumView, lane: VacuumLaneView, pane: number): TemplateResult {
    const { send } = this.commands;
    return html`<div class="lane" role="group" aria-label=${lane.title}>
      <div class="row">
        <strong>${lane.title}</strong>
        <span class="group end more">
          <span>Open</span>
          ${button("a page", () => send({ openPage: pane }))} ${button("the store", () => send({ openStore: pane }))}
        </span>
      </div>
      <canvas role="img" aria-label="The table, the dead-tuple store and the indexes"
        @click=${(event: MouseEvent) => send({ press: spotOf(event, pane) })}></canvas>
      ${caption(lane.caption, view.player)}
      <div class="output detail">
        <p class="hint">${lane.verbose ? "VACUUM VERBOSE" : "pg_stat_progress_vacuum"}<span class="whose"> of ${lane.title}</span></p>
        ${lane.verbose ? html`<pre>${lane.verbose}</pre>` : facts(lane.progress, "columns")}
      </div>
    </div>`;
  }
}

/** Fields stay in the form when they are hidden, so that they keep their values. */
function form(view: VacuumView, running: boolean): TemplateResult {
  const { fields, versions, rivals } = view;
  const flag = (label: string, name: string): TemplateResult =>
    flagField(
      label,
      name,
      fields.some((field) => field.name === name),
    );
  return html`${textField("Rows", "rows", fields)}
    ${textField("Row bytes", "tuple-size", fields)}
    ${textField("Delete", "delete", fields, DELETES)}
    ${textField("Memory", "memory", fields)}
    ${textField("Indexes", "indexes", fields)}
    <span ?hidden=${!view.offers_workers}>${flag("Parallel workers", "parallel")}</span>
    <details class="server" ?hidden=${!running}><summary>Versions and snapshots</summary><div class="row">
      ${choiceField("PostgreSQL", "postgres", fields, versions)}
      ${choiceField("Beside", "compare", fields, rivals)}
      ${flag("Shuffled indexes", "shuffled")}
      ${flag("Old transaction", "old-transaction")}
      ${flag("May skip indexes", "skip-indexes")}
    </div></details>`;
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-vacuum": VacuumElement & Properties<"pg-vacuum">;
  }
}

define(VacuumElement);
