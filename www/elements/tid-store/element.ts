import { html, nothing, type TemplateResult } from "lit/html.js";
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
import type { ApplySource } from "../base/attribute-follower.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import { named, type PageOwner, PartnerListener, PRUNED, partnerOf } from "../base/partners.js";
import type { Properties } from "../base/properties.js";
import { Marker } from "./marker.js";
import styles from "./styles.css";

/** What `for` names. */
const OWNER = "pg-heap-page";

/**
 * A dead-tuple store that is filled and searched.
 *
 * @tagname pg-tid-store
 */
export class TidStoreElement extends FigureElement<StoreCommand, StoreView> {
  /** @internal */
  static readonly tag = "pg-tid-store";
  /** @internal */
  static readonly styles = styles;

  readonly #marker = new Marker(this.commands.send);
  #filling: ReturnType<typeof setTimeout> | undefined;
  #received: PrunedPage | undefined;
  /** The report that the real table came from. */
  #table: { holder: PageOwner; edition: number | undefined } | undefined;
  #behind = false;
  #indexesClean = false;

  readonly #pruning = new PartnerListener(PRUNED, ({ target }) => {
    const { figure, attributes } = this.lifecycle;
    if (figure && !(target === named(this, OWNER) && attributes?.loadIfDue())) this.#follow();
  });

  /** @internal */
  override connectedCallback(): void {
    this.#pruning.follow(this);
    super.connectedCallback();
  }

  /** @internal */
  override disconnectedCallback(): void {
    this.#pruning.follow(this);
    super.disconnectedCallback();
  }

  /** @internal */
  protected override async loadSource(): Promise<ApplySource> {
    if (!this.hasAttribute("for")) return undefined;
    const owner = await partnerOf(this, OWNER);
    return (figure) => {
      this.#table = undefined;
      this.#receive(figure, owner);
    };
  }

  /** @internal */
  protected template(view: StoreView, refusal: TemplateResult): TemplateResult {
    const { send } = this.commands;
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
        ${segments("Phase", view.phases, view.phase, (phase: Phase) => this.#enter(phase))}
        <form class="group end" @submit=${submitted((values) => send({ lookup: `${values.get("tid")}` }))}>
          <label class="field"><span>TID</span><input type="text" name="tid" value=${view.tid} .value=${view.tid}></label>
          <button>Search</button>
        </form>
      </div>
      ${refusal}
      ${this.#marker.canvas(view.phase === "collect")}
      ${facts(view.counters, "counters")}
      <div class="dock"><div class="story">
        ${caption(view.caption, view.player)}
        ${next ? html`<button type="button" class="primary onward" @click=${() => this.#goOn(next)}>Next: ${view.next?.label}</button>` : nothing}
      </div>
      ${player(view.player, this.commands.transport)}</div>
      ${view.comparison ? html`<div class="drawers"><details><summary>As a table</summary><div class="drawer">${table(view.comparison)}</div></details></div>` : nothing}
    </div>`;
  }

  /** @internal */
  protected override drawn(view: StoreView): void {
    const { filling, indexesClean } = view;
    this.#behind = filling;
    // One slice to a task, so that the page answers while a large table is read.
    if (filling) this.#filling ??= setTimeout(() => this.#fill());
    const justCleaned = indexesClean && !this.#indexesClean;
    this.#indexesClean = indexesClean;
    const owner = justCleaned ? named(this, OWNER) : undefined;
    owner?.commands.send("secondPass");
    // Out of sight, it must not still be under way when the reader next edits the page.
    const { top = 0, bottom = 0 } = owner?.getBoundingClientRect() ?? {};
    if (bottom < 0 || top > innerHeight) owner?.commands.transport({ seek: 1 });
    this.#follow();
  }

  #fill(): void {
    const filled = this.commands.sendQuietly("fill");
    this.#filling = undefined;
    if (filled && this.#behind) this.#filling = setTimeout(() => this.#fill());
  }

  /** What is looked up is what the box shows. */
  #enter(phase: Phase): void {
    const typed = this.shadowRoot?.querySelector<HTMLInputElement>("[name=tid]");
    const isNew = phase === "lookup" && typed && typed.value !== typed.defaultValue;
    this.commands.send(isNew ? { lookup: typed.value } : { phase });
  }

  #goOn(phase: Phase): void {
    this.#enter(phase);
    this.screen.focusPlayer();
  }

  #follow(): void {
    const owner = named(this, OWNER);
    if (owner?.pruned && (owner.pruned !== this.#received || !this.#hasTableOf(holderFor(owner))))
      this.commands.attempt((figure) => this.#receive(figure, owner));
  }

  #receive(figure: FigureHandle, owner: PageOwner): void {
    const [page, holder] = [owner.pruned, holderFor(owner)];
    const hasTable = this.#hasTableOf(holder);
    this.#received = page;
    this.#table = holder && { holder, edition: holder.edition };
    if (page) figure.apply(hasTable ? { page } : { table: [page, pointersOf(holder)] });
  }

  #hasTableOf(holder: PageOwner | undefined): boolean {
    return holder === this.#table?.holder && holder?.edition === this.#table?.edition;
  }
}

/** Of the figures that share the owner's page, the one that has reported on its table. */
function holderFor(owner: PageOwner): PageOwner | undefined {
  const pages = (owner.getRootNode() as ParentNode).querySelectorAll<PageOwner>(OWNER);
  return [...pages].find((page) => page.edition && (named(page, OWNER) ?? page) === owner);
}

function pointersOf(holder: PageOwner | undefined): string {
  const exported = holder?.lifecycle.figure?.export("pointers");
  return exported && "text" in exported ? exported.text : "";
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-tid-store": TidStoreElement & Properties<"pg-tid-store">;
  }
}

define(TidStoreElement);
