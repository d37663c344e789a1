import { html, nothing, type TemplateResult } from "lit/html.js";
import { attributesOf } from "../../api/figures.js";
import { button, facts, menu, segments, submitted } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import { table } from "../../controls/results.js";
import type {
  FigureHandle,
  Phase,
  PrunedPage,
  StoreCommand,
  StoreView,
} from "../../wasm/compactify.js";
import { FigureElement } from "../base/figure-element.js";
import type { Delivery } from "../base/set-up.js";
import { named, PRUNED, partnerOf } from "../partners.js";
import { Marker } from "./marker.js";
import styles from "./styles.css";

/**
 * A dead-tuple store that is filled and searched.
 *
 * @tagname pg-tid-store
 * @attr {string} for - The id of the heap page whose dead TIDs it gets.
 * @attr {string} kind - The store, or `all`.
 * @attr {number} blocks - The size of the table.
 * @attr {"collect" | "lookup" | "scan"} phase - What to play.
 * @attr {string} tid - The TID to look up, such as `(4,17)`.
 * @attr {number} block - The number of the real page, or with `rows` of the first block.
 * @attr {string} pointers - The real page: `d`, `i` or `n` for each line pointer.
 * @attr {string} marks - Blocks with their dead pointers: `3:1,5-9;7:2`.
 * @attr {number} rows - Takes the blocks from a table of this many rows.
 * @attr {number} tuple-size - The bytes in each of those rows.
 * @attr {string} delete - Which of those rows are dead.
 * @attr {string} memory - The store's budget for that table.
 */
export class TidStoreElement extends FigureElement<StoreCommand, StoreView> {
  /** @internal */
  static readonly tag = "pg-tid-store";
  /** @internal */
  static readonly styles = styles;
  /** @internal */
  static readonly observedAttributes = attributesOf("pg-tid-store");

  readonly #marker = new Marker(this.send);
  #filling: ReturnType<typeof setTimeout> | undefined;
  #received: PrunedPage | undefined;
  #behind = false;
  #indexesClean = false;

  /** @internal */
  protected override readonly news = {
    [PRUNED]: ({ target }: Event): void => {
      if (target === named(this) && this.handle && !this.gatherIfDue()) this.#follow();
    },
  };

  /** @internal */
  protected override async gather(): Promise<Delivery> {
    if (!this.hasAttribute("for")) return undefined;
    const { pruned } = await partnerOf(this);
    return (figure) => this.#receive(figure, pruned);
  }

  /** @internal */
  protected template(view: StoreView, refusal: TemplateResult): TemplateResult {
    const { send } = this;
    const next = view.next?.value as Phase | undefined;
    return html`<div class="figure">
      <div class="row settings">
        ${segments("Store", view.kinds, view.kind, (kind) => send({ kind }))}
        <div class="group end">
          ${menu("Table", view.sizes, view.blocks, (blocks) => send({ blocks }))}
          ${button("Reset", () => send("reset"), view.marked)}
        </div>
      </div>
      <div class="row settings">
        ${segments("Phase", view.phases, view.phase, (phase: Phase) => send({ phase }))}
        <form class="group end" @submit=${submitted((values) => send({ lookup: `${values.get("tid")}` }))}>
          <label class="field"><span>TID</span><input type="text" name="tid" .value=${view.tid}></label>
          <button>Search</button>
        </form>
      </div>
      ${refusal}
      ${this.#marker.canvas(view.phase === "collect")}
      ${facts(view.counters, "counters")}
      <div class="story">
        ${caption(view.caption, view.player)}
        ${next ? html`<button type="button" class="primary onward" @click=${() => this.#goOn(next)}>Next: ${view.next?.label}</button>` : nothing}
      </div>
      ${player(view.player, this.transport)}
      ${view.comparison ? html`<div class="drawers"><details><summary>As a table</summary><div class="drawer">${table(view.comparison)}</div></details></div>` : nothing}
    </div>`;
  }

  /** @internal */
  protected override drawn(view: StoreView): void {
    super.drawn(view);
    const { filling, indexesClean } = view;
    this.#behind = filling;
    // One slice to a task, so that the page answers while a large table is read.
    if (filling) this.#filling ??= setTimeout(() => this.#fill());
    const justCleaned = indexesClean && !this.#indexesClean;
    this.#indexesClean = indexesClean;
    if (justCleaned) named(this)?.send("secondPass");
    this.#follow();
  }

  #fill(): void {
    const filled = this.inform("fill");
    this.#filling = undefined;
    if (filled && this.#behind) this.#filling = setTimeout(() => this.#fill());
  }

  #goOn(phase: Phase): void {
    this.send({ phase });
    this.focusPlayer();
  }

  #follow(): void {
    const page = named(this)?.pruned;
    if (page && page !== this.#received) this.attempt((figure) => this.#receive(figure, page));
  }

  #receive(figure: FigureHandle, page: PrunedPage | undefined): void {
    this.#received = page;
    if (page) figure.apply({ page });
  }
}
