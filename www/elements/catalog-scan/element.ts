import { html, nothing, type TemplateResult } from "lit/html.js";
import { button, facts, segments } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import { runner } from "../../controls/results.js";
import { settingsForm, textField } from "../../controls/settings.js";
import type {
  CatalogCommand,
  CatalogPane,
  CatalogQuestion,
  CatalogView,
  FigureHandle,
  OldRelation,
} from "../../wasm/compactify.js";
import type { ApplySource } from "../base/attribute-follower.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import { dropping, pasteForm } from "../base/paste.js";
import type { Properties } from "../base/properties.js";
import { openOwn } from "../base/send-on.js";
import { type Brought, loadSrc } from "../base/source.js";
import styles from "./styles.css";

const BLOCK_BYTES = 8192;
const LISTING_QUERY = `SELECT relname, relkind, relfrozenxid, age(relfrozenxid), relminmxid, mxid_age(relminmxid)
FROM pg_class;`;
const QUERY = `CHECKPOINT;
SELECT current_setting('data_directory') || '/' || pg_relation_filepath('pg_class') AS file,
  pg_snapshot_xmax(pg_current_snapshot()) AS next_xid,
  next_multixact_id
FROM pg_control_checkpoint();`;

/**
 * The scan of `pg_class` that moves `datfrozenxid`.
 *
 * @tagname pg-catalog-scan
 */
export class CatalogScanElement extends FigureElement<CatalogCommand, CatalogView> {
  /** @internal */
  static readonly tag = "pg-catalog-scan";
  /** @internal */
  static readonly styles = styles;

  /** @internal */
  protected template(view: CatalogView, refusal: TemplateResult): TemplateResult {
    const { send } = this.commands;
    const timing = view.question === "time";
    const ask = (question: CatalogQuestion): void => send({ question });
    const [start, cancel] = [() => send("start"), () => send({ job: "cancel" })];
    const { over, drop } = dropping(this.#open);
    return html`<div class="figure" @dragover=${over} @drop=${drop}>
      <div class="row">
        ${segments("Question", view.questions, view.question, ask)}
        ${timing ? runner("Measure", view.job, start, cancel) : nothing}
      </div>
      <div class="panes ${view.question}">${view.panes.map((pane) => paneOf(view, pane))}</div>
      ${timing ? nothing : player(view.player, this.commands.transport)}
      ${view.question === "horizon" ? this.#oldest(view) : nothing}
      ${view.note ? html`<p class="hint">${view.note}</p>` : nothing}
      ${timing ? nothing : this.#opener(view)}
      ${refusal}
    </div>`;
  }

  /** @internal */
  protected override loadSource(figure: FigureHandle, signal: AbortSignal): Promise<ApplySource> {
    return loadSrc(this, figure, signal);
  }

  #oldest({ oldest, freezeHolders }: CatalogView): TemplateResult {
    const freeze = (command: CatalogCommand, event?: MouseEvent): void => {
      // By the second click of a double click, another table has moved up under the mouse.
      if (event && event.detail > 1) return;
      this.commands.send(command);
      // The last button of the list goes with its relation.
      if (!this.shadowRoot?.activeElement) this.screen.focusPlayer();
    };
    const item = ({ name, age, holds }: OldRelation, place: number): TemplateResult =>
      html`<li class=${holds ? "holds" : ""}>
        <span class="name" title=${name}>${name}</span>
        <span class="age">${age}</span>
        <button type="button" class=${holds ? "primary" : ""} aria-label="Freeze ${name}"
          @click=${(event: MouseEvent) => freeze({ freeze: place }, event)}>Freeze</button>
      </li>`;
    return html`<div class="row settings lesser">
        <p class="hint">The oldest tables</p>
        <span class="group end">
          ${freezeHolders ? button(freezeHolders, () => freeze("freezeHolders")) : nothing}
          ${button("Reset", () => this.commands.send("reset"))}
        </span>
      </div>
      <ol class="oldest settings lesser">${oldest.map(item)}</ol>`;
  }

  #opener({ fields }: CatalogView): TemplateResult {
    return html`<div class="drawers"><details>
      <summary>Open your own pg_class</summary>
      <div class="drawer">
        <p>Paste the output of this query. Nothing leaves your browser.</p>
        <pre>${LISTING_QUERY}</pre>
        ${pasteForm("listing", "relname | relkind | relfrozenxid | age", "Open a pg_class file", this.#open)}
        <p>Or open the file itself. This finds it, and the server's counters.</p>
        <pre>${QUERY}</pre>
        ${settingsForm(
          (fields) => this.commands.send({ fields }),
          html`${textField("Next transaction", "next-xid", fields)}
            ${textField("Next multixact", "next-multixact", fields)}`,
        )}
      </div>
    </details></div>`;
  }

  readonly #open = (input: Brought): void => {
    // Whoever picks another table's file here has only mistaken its number.
    const staysHere = typeof input !== "string" && input.size % BLOCK_BYTES === 0;
    void openOwn(this, input, { staysHere });
  };
}

function paneOf(view: CatalogView, pane: CatalogPane): TemplateResult {
  const lanes = view.panes.length > 1;
  return html`<div class="pane">
    ${lanes ? html`<strong>${pane.title}</strong>` : nothing}
    <canvas role="img" aria-label=${pane.title}></canvas>
    ${pane.counters.length > 0 ? facts(pane.counters, "counters") : nothing}
    ${caption(pane.caption, { ...view.player, playing: view.player.playing || view.job !== null })}
  </div>`;
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-catalog-scan": CatalogScanElement & Properties<"pg-catalog-scan">;
  }
}

define(CatalogScanElement);
