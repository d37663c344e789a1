import { html, nothing, type TemplateResult } from "lit/html.js";
import { button, facts, menu, segments, submitted } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import { table } from "../../controls/results.js";
import type { Phase, PrunedPage, StoreCommand, StoreView } from "../../wasm/compactify.js";
import { FigureElement } from "../figure-element.js";
import { HeapPageElement, PRUNED } from "../heap-page/element.js";
import { Marker } from "./marker.js";
import styles from "./styles.css";

/** `<pg-tid-store>`: a dead-tuple store, fed by the `<pg-heap-page>` that `for` names. */
export class TidStoreElement extends FigureElement<StoreCommand, StoreView> {
  /** @internal */
  static readonly tag = "pg-tid-store";
  /** @internal */
  static readonly styles = styles;
  /** @internal */
  static readonly observedAttributes = ["for", "kind", "blocks", "phase", "tid", "theme"];

  readonly #marker = new Marker(this.send);
  #filling: ReturnType<typeof setTimeout> | undefined;
  #listening: AbortController | undefined;
  #received: PrunedPage | undefined;
  #behind = false;
  #indexesClean = false;

  /** @internal */
  override connectedCallback(): Promise<void> {
    this.#listening = new AbortController();
    this.getRootNode().addEventListener(PRUNED, () => this.#follow(), this.#listening);
    return super.connectedCallback();
  }

  /** @internal */
  override disconnectedCallback(): void {
    this.#listening?.abort();
    this.#received = undefined;
    super.disconnectedCallback();
  }

  /** @internal */
  protected template(view: StoreView, refusal: TemplateResult): TemplateResult {
    const { send } = this;
    const next = view.next?.value as Phase | undefined;
    return html`<div class="figure">
      <div class="row">
        ${segments("Store", view.kinds, view.kind, (kind) => send({ kind }))}
        <div class="group end">
          ${menu("Table", view.sizes, view.blocks, (blocks) => send({ blocks }))}
          ${button("Reset", () => send("reset"), view.marked)}
        </div>
      </div>
      <div class="row">
        ${segments("Phase", view.phases, view.phase, (phase: Phase) => send({ phase }))}
        <form class="group end" @submit=${submitted((values) => send({ lookup: `${values.get("tid")}` }))}>
          <label class="field"><span>TID</span><input type="text" name="tid" .value=${view.tid}></label>
          <button>Search</button>
        </form>
      </div>
      ${refusal}${this.#brokenLink()}
      ${this.#marker.canvas(view.phase === "collect")}
      <div class="story">
        ${caption(view.caption, view.player)}
        ${next ? html`<button type="button" class="primary" @click=${() => this.#goOn(next)}>Next: ${view.next?.label}</button>` : nothing}
      </div>
      ${player(view.player, this.transport)}
      ${facts(view.counters, "counters")}
      ${view.comparison ? html`<div class="drawers"><details><summary>As a table</summary><div class="drawer">${table(view.comparison)}</div></details></div>` : nothing}
    </div>`;
  }

  /** @internal */
  protected override drawn({ filling, indexesClean }: StoreView): void {
    this.#behind = filling;
    // One slice to a task, so that the page answers while a large table is read.
    if (filling) this.#filling ??= setTimeout(() => this.#fill());
    const justCleaned = indexesClean && !this.#indexesClean;
    this.#indexesClean = indexesClean;
    if (justCleaned) this.#page()?.send("secondPass");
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

  #page(): HeapPageElement | undefined {
    const root = this.getRootNode() as Partial<Document>;
    const page = root.getElementById?.(this.getAttribute("for") ?? "");
    return page instanceof HeapPageElement ? page : undefined;
  }

  #brokenLink(): unknown {
    const id = this.getAttribute("for");
    if (id === null || this.#page() || document.readyState === "loading") return nothing;
    const text = `The value of "for" is wrong. No <pg-heap-page> has the id "${id}".`;
    return html`<p class="notice" role="alert">${text}</p>`;
  }

  #follow(): void {
    const page = this.#page()?.pruned;
    if (!page || page === this.#received) return;
    this.attempt((figure) => {
      this.#received = page;
      figure.apply({ page });
    });
  }
}
