import { html, nothing, type TemplateResult } from "lit/html.js";
import { attributesOf } from "../../api/figures.js";
import { button, facts, segments } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import { runner } from "../../controls/results.js";
import { settingsForm, textField } from "../../controls/settings.js";
import type {
  CatalogCommand,
  CatalogPane,
  CatalogQuestion,
  CatalogView,
  OldRelation,
} from "../../wasm/compactify.js";
import { FigureElement } from "../base/figure-element.js";
import type { Delivery } from "../base/set-up.js";
import { fetchSource } from "../base/source.js";
import styles from "./styles.css";

/** Just enough for the figure to see that a file is over its limit. */
const MOST_BYTES_READ = (256 << 20) + 1;
const QUERY = `CHECKPOINT;
SELECT current_setting('data_directory') || '/' || pg_relation_filepath('pg_class') AS file,
  pg_snapshot_xmax(pg_current_snapshot()) AS next_xid,
  next_multixact_id
FROM pg_control_checkpoint();`;

/**
 * The scan of `pg_class` that moves `datfrozenxid`.
 *
 * @tagname pg-catalog-scan
 * @attr {"horizon" | "calls" | "time"} question - What to show.
 * @attr {string} src - The URL of a `pg_class` file.
 * @attr {string} data - Such a file, as the embed code writes it.
 * @attr {number} next-xid - The server's next transaction ID.
 * @attr {number} next-multixact - Its next multixact ID.
 * @attr {string} frozen - Rows that have been frozen, as the embed code writes them.
 * @attr {number} datfrozenxid - The database's value before the scan.
 * @attr {number} datminmxid - Likewise.
 */
export class CatalogScanElement extends FigureElement<CatalogCommand, CatalogView> {
  /** @internal */
  static readonly tag = "pg-catalog-scan";
  /** @internal */
  static readonly styles = styles;
  /** @internal */
  static readonly observedAttributes = attributesOf("pg-catalog-scan");
  /** @internal */
  static readonly appliedToSource = ["frozen", "datfrozenxid", "datminmxid"];

  /** @internal */
  protected template(view: CatalogView, refusal: TemplateResult): TemplateResult {
    const { send } = this;
    const timing = view.question === "time";
    const ask = (question: CatalogQuestion): void => send({ question });
    const [start, cancel] = [() => send("start"), () => send({ job: "cancel" })];
    return html`<div class="figure">
      <div class="row">
        ${segments("Question", view.questions, view.question, ask)}
        ${timing ? runner("Measure", view.job, start, cancel) : nothing}
      </div>
      <div class="panes ${view.question}">${view.panes.map((pane) => paneOf(view, pane))}</div>
      ${timing ? nothing : player(view.player, this.transport)}
      ${view.question === "horizon" ? this.#oldest(view) : nothing}
      ${view.note ? html`<p class="hint">${view.note}</p>` : nothing}
      ${timing ? nothing : this.#opener(view)}
      ${refusal}
    </div>`;
  }

  /** @internal */
  protected override async gather(signal: AbortSignal): Promise<Delivery> {
    const src = this.getAttribute("src");
    if (src === null) return undefined;
    const bytes = await (await fetchSource(src, signal)).slice(0, MOST_BYTES_READ).arrayBuffer();
    return (figure) => figure.open(new Uint8Array(bytes), { declared: true });
  }

  #oldest({ oldest, freezeHolders }: CatalogView): TemplateResult {
    const freeze = (command: CatalogCommand): void => {
      this.send(command);
      // The last button of the list goes with its relation.
      if (!this.shadowRoot?.activeElement) this.focusPlayer();
    };
    const item = ({ name, age, holds }: OldRelation, place: number): TemplateResult =>
      html`<li class=${holds ? "holds" : ""}>
        <span class="name" title=${name}>${name}</span>
        <span class="age">${age}</span>
        <button type="button" class=${holds ? "primary" : ""} aria-label="Freeze ${name}"
          @click=${() => freeze({ freeze: place })}>Freeze</button>
      </li>`;
    return html`<div class="row settings">
        <p class="hint">The oldest tables</p>
        <span class="group end">
          ${freezeHolders ? button(freezeHolders, () => freeze("freezeHolders")) : nothing}
          ${button("Reset", () => this.send("reset"))}
        </span>
      </div>
      <ol class="oldest settings">${oldest.map(item)}</ol>`;
  }

  #opener({ fields }: CatalogView): TemplateResult {
    return html`<div class="drawers"><details>
      <summary>Open your own pg_class</summary>
      <div class="drawer">
        <p>This finds the file and the server's counters. Nothing leaves your browser.</p>
        <pre>${QUERY}</pre>
        <input type="file" aria-label="Open a pg_class file" @change=${this.#open}>
        ${settingsForm(
          (fields) => this.send({ fields }),
          html`${textField("Next transaction", "next-xid", fields)}
            ${textField("Next multixact", "next-multixact", fields)}`,
        )}
      </div>
    </details></div>`;
  }

  readonly #open = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (!file) return;
    const bytes = await file
      .slice(0, MOST_BYTES_READ)
      .arrayBuffer()
      .catch(() => undefined);
    // Picking the same file again should count as a change.
    input.value = "";
    const opened = this.attempt((figure) => {
      if (!bytes) throw new Error(`${file.name} could not be read.`);
      figure.open(new Uint8Array(bytes), {});
    });
    if (opened) this.shadowRoot?.querySelector("canvas")?.scrollIntoView({ block: "nearest" });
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
