import { html, nothing, type TemplateResult } from "lit/html.js";
import { facts, segments, spotOf, submitted } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import type { Phase, PrunedPage, StoreCommand, StoreView } from "../../wasm/compactify.js";
import { FigureElement } from "../figure-element.js";
import { HeapPageElement, PRUNED } from "../heap-page/element.js";
import styles from "./styles.css";

/** `<pg-tid-store>`: a dead-tuple store, fed by the `<pg-heap-page>` that `for` names. */
export class TidStoreElement extends FigureElement<StoreCommand, StoreView> {
  /** @internal */
  static readonly tag = "pg-tid-store";
  /** @internal */
  static readonly styles = styles;
  /** @internal */
  static readonly observedAttributes = ["for", "kind", "phase", "tid", "theme"];

  #listening: AbortController | undefined;
  #received: PrunedPage | undefined;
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
        ${segments("Phase", view.phases, view.phase, (phase: Phase) => send({ phase }))}
        <form class="group end" @submit=${submitted((values) => send({ lookup: `${values.get("tid")}` }))}>
          <label class="field"><span>TID</span><input type="text" name="tid" .value=${view.tid}></label>
          <button>Search</button>
        </form>
      </div>
      ${refusal}
      <canvas role="img" aria-label="A table's dead pointers, the store that holds their TIDs, and an index"
        @click=${(event: MouseEvent) => send({ press: spotOf(event, 0) })}></canvas>
      <div class="story">
        ${caption(view.caption, view.player)}
        ${next ? html`<button type="button" class="primary" @click=${() => this.#goOn(next)}>Next: ${view.next?.label}</button>` : nothing}
      </div>
      ${player(view.player, this.transport)}
      ${facts(view.counters, "counters")}
    </div>`;
  }

  /** @internal */
  protected override drawn({ indexesClean }: StoreView): void {
    const justCleaned = indexesClean && !this.#indexesClean;
    this.#indexesClean = indexesClean;
    if (justCleaned) this.#page()?.send("secondPass");
    this.#follow();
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

  #follow(): void {
    const page = this.#page()?.pruned;
    if (!page || page === this.#received) return;
    this.attempt((figure) => {
      this.#received = page;
      figure.apply({ page });
    });
  }
}
