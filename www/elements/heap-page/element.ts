import { html, nothing, type TemplateResult } from "lit/html.js";
import { attributesOf } from "../../api/figures.js";
import { saveExport } from "../../controls/download.js";
import { player } from "../../controls/player.js";
import type {
  FigureHandle,
  HeapCommand,
  HeapView,
  PrunedPage,
  Upload,
} from "../../wasm/compactify.js";
import { FigureElement } from "../base/figure-element.js";
import type { Delivery } from "../base/set-up.js";
import { fetchSource } from "../base/source.js";
import { authors, EDITED, named, PRUNED, partnerOf } from "../partners.js";
import { drawers, toolbar } from "./controls.js";
import drawerStyles from "./drawers.css";
import { lanes } from "./lanes.js";
import modeStyles from "./modes.css";
import { opener, origin } from "./opener.js";
import { comparison, doubts, problems } from "./reports.js";
import { SourceFile } from "./source-file.js";
import styles from "./styles.css";
import { Surface } from "./surface.js";

/** A drag edits the page many times a second. The figures that share it need only the result. */
const SETTLING_MS = 100;

/**
 * One heap page to edit, prune and compact.
 *
 * @tagname pg-heap-page
 * @attr {string} page - A ready-made page: `fresh`, `churned`, `hot-chains`, `wide-rows`, `mixed-sizes` or `291-tuples`.
 * @attr {string} src - The URL of a page in any form.
 * @attr {string} data - A page's bytes, as the embed code writes them.
 * @attr {string} unknown - The parts of `data` that are only filling.
 * @attr {boolean} imported - `data` is someone's own page, so links leave its rows out.
 * @attr {string} for - The id of another heap page, to share one page with.
 * @attr {number} tuples - Generates a page with this many tuples.
 * @attr {string} tuple-size - Generates a page of tuples of this size: `64`, or `40-200`.
 * @attr {string} disorder - Generates a page on which this share of the tuples trade places.
 * @attr {number} seed - For the generator and for a random `delete`.
 * @attr {number} block - The block of `src`, or else the page's number in its table.
 * @attr {string} delete - `20%`, `every 3`, `tail 25%` or `1, 5-9`; a `;` starts another transaction.
 * @attr {"first" | "second"} pass - The pass of VACUUM to play.
 * @attr {string} algorithm - The compaction algorithm.
 * @attr {string} compare - A second algorithm, beside the first.
 * @attr {number} postgres - The version to behave as: 13 to 18.
 * @attr {boolean} old-transaction - A snapshot from before the deletes is open.
 * @attr {string} columns - The table's column types, or its `CREATE TABLE`.
 * @attr {string} unfold - The drawers that start open.
 */
export class HeapPageElement extends FigureElement<HeapCommand, HeapView> {
  /** @internal */
  static readonly tag = "pg-heap-page";
  /** @internal */
  static readonly styles = styles + drawerStyles + modeStyles;
  /** @internal */
  static readonly observedAttributes = attributesOf("pg-heap-page");
  /** @internal */
  static readonly appliedToSource = ["block", "delete", "seed", "pass"];

  /** @internal */
  pruned: PrunedPage | undefined;

  #source: SourceFile | undefined;
  #loads = 0;
  #wanted: number | null | undefined;
  #edits: number | undefined;
  #adopting: ReturnType<typeof setTimeout> | undefined;

  readonly #surface = new Surface(this.send, (hover) => this.inform({ hover }));

  /** @internal */
  protected override readonly news = { [EDITED]: (event: Event) => this.#heardOfEdit(event) };

  /** @internal */
  protected override ended(): void {
    super.ended();
    clearTimeout(this.#adopting);
    this.#source = undefined;
    this.#wanted = undefined;
    this.#edits = undefined;
    this.pruned = undefined;
  }

  /** @internal */
  protected override async gather(signal: AbortSignal): Promise<Delivery> {
    const src = this.getAttribute("src");
    if (this.hasAttribute("for")) {
      await partnerOf(this);
      this.#edits = undefined;
      return (figure) => this.#adopt(figure);
    }
    if (src === null) return undefined;
    const source = await SourceFile.from(await fetchSource(src, signal));
    const [bytes, upload] = await source.read(
      Number(this.getAttribute("block")?.replaceAll(",", "") ?? 0),
    );
    return (figure) => this.#show(figure, source, bytes, { ...upload, declared: true });
  }

  /** @internal */
  protected template(view: HeapView, refusal: TemplateResult): TemplateResult {
    const next = view.secondPass
      ? html`<button type="button" class="primary onward" @click=${this.#secondPass}>${view.secondPass}</button>`
      : nothing;
    // Beside one of two captions the button would push that lane out of line.
    const [besideCaption, belowTable] = view.lanes.length > 1 ? [nothing, next] : [next, nothing];
    const unfold = this.getAttribute("unfold") ?? "";
    const folded = (): TemplateResult =>
      drawers(view, this.send, opener(view, this.send, this.#open), this.#download, unfold);
    return html`<div class="figure" @dragover=${this.#dragOver} @drop=${this.#drop}>
      ${this.steady(() => toolbar(view, this.send))}
      ${origin(view, this.send, this.#reopen)}
      ${problems(view.problems)}
      ${doubts(view.doubts, this.send)}
      <div class="stage">
        ${lanes(view, this.#surface, this.send, besideCaption)}
        <div class="dock">${refusal}${player(view.player, this.transport)}</div>
      </div>
      ${comparison(view.comparison)}
      ${belowTable}
      ${view.hex || view.items.length > 0 ? folded() : this.steady(folded)}
    </div>`;
  }

  /** @internal */
  protected override drawn(view: HeapView): void {
    super.drawn(view);
    const { pruned, file, edits } = view;
    const isEdited = edits !== (this.#edits ?? (this.hasAttribute("for") ? edits : undefined));
    this.#edits = edits;
    if (isEdited) {
      authors.set(this.#hub(), this);
      this.dispatchEvent(new Event(EDITED, { bubbles: true }));
    }

    const wanted = file?.wanted;
    if (wanted !== this.#wanted && typeof wanted === "number") this.#reopen(wanted);
    this.#wanted = wanted;

    if (pruned.block === this.pruned?.block && pruned.pointers === this.pruned.pointers) return;
    this.pruned = pruned;
    this.dispatchEvent(new Event(PRUNED, { bubbles: true }));
  }

  #hub(): HeapPageElement {
    return named(this) ?? this;
  }

  #adopt(figure: FigureHandle): void {
    const author = authors.get(this.#hub());
    const source = author?.handle ?? this.#hub().handle;
    if (source && source !== figure) figure.adopt(source);
  }

  #heardOfEdit({ target }: Event): void {
    if (target !== authors.get(this.#hub())) return;
    clearTimeout(this.#adopting);
    if (target === this || !this.handle) return;
    if (this.hasAttribute("for") && this.gatherIfDue()) return;
    this.#adopting = setTimeout(() => this.attempt((figure) => this.#adopt(figure)), SETTLING_MS);
  }

  #show(figure: FigureHandle, source: SourceFile, bytes: Uint8Array, upload: Upload): void {
    figure.open(bytes, upload);
    this.#source = source;
    this.file = source.blob;
  }

  readonly #download = (name: string): void => {
    this.attempt((figure) => saveExport(name, figure.export(name)));
  };

  readonly #secondPass = (): void => {
    this.send("secondPass");
    this.focusPlayer();
  };

  readonly #open = (source: File | string, block: number): void => {
    void this.#load(SourceFile.from(source), block).then((opened) => {
      if (opened) this.shadowRoot?.querySelector(".origin")?.scrollIntoView({ block: "nearest" });
    });
  };

  readonly #reopen = (block: number, blockNumber?: number): void => {
    if (this.#source) void this.#load(this.#source, block, blockNumber);
  };

  async #load(
    pending: SourceFile | Promise<SourceFile>,
    block: number,
    blockNumber?: number,
  ): Promise<boolean> {
    // Reading takes a moment, in which the user may have asked for something else.
    const turn = ++this.#loads;
    try {
      const source = await pending;
      const [bytes, upload] = await source.read(block, blockNumber);
      if (turn !== this.#loads) return false;
      return this.attempt((figure) => this.#show(figure, source, bytes, upload));
    } catch (error) {
      return this.attempt(() => {
        throw error;
      });
    }
  }

  readonly #dragOver = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };

  readonly #drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    this.#open(file, 0);
  };
}
