import { html, nothing, type TemplateResult } from "lit/html.js";
import { download } from "../../controls/download.js";
import { player } from "../../controls/player.js";
import type { HeapCommand, HeapView, PrunedPage } from "../../wasm/compactify.js";
import { FigureElement } from "../figure-element.js";
import { drawers, toolbar } from "./controls.js";
import drawerStyles from "./drawers.css";
import { lanes } from "./lanes.js";
import { opener, origin } from "./opener.js";
import { comparison, doubts, problems } from "./reports.js";
import { SourceFile } from "./source-file.js";
import styles from "./styles.css";
import { Surface } from "./surface.js";

/** Tells a `<pg-tid-store>` that the page's dead TIDs have changed. Not part of the API. */
export const PRUNED = "compactify-pruned";

/** `<pg-heap-page>`: one heap page to edit, prune and compact. */
export class HeapPageElement extends FigureElement<HeapCommand, HeapView> {
  /** @internal */
  static readonly tag = "pg-heap-page";
  /** @internal */
  static readonly styles = styles + drawerStyles;
  /** @internal */
  static readonly observedAttributes = [
    ...["page", "tuples", "tuple-size", "disorder", "seed", "block", "delete"],
    ...["algorithm", "compare", "postgres", "old-transaction", "columns", "theme"],
  ];

  /** @internal */
  pruned: PrunedPage | undefined;

  #source: SourceFile | undefined;
  #loads = 0;
  #wanted: number | null | undefined;

  readonly #surface = new Surface(this.send, (hover) => this.inform({ hover }));

  /** @internal */
  protected template(view: HeapView, refusal: TemplateResult): TemplateResult {
    const next = view.secondPass
      ? html`<button type="button" class="primary" @click=${this.#secondPass}>${view.secondPass}</button>`
      : nothing;
    // Beside one of two captions the button would push that lane out of line.
    const [besideCaption, belowTable] = view.lanes.length > 1 ? [nothing, next] : [next, nothing];
    return html`<div class="figure" @dragover=${this.#dragOver} @drop=${this.#drop}>
      ${toolbar(view, this.send)}
      ${origin(view, this.send, this.#reopen)}
      ${problems(view.problems)}
      ${doubts(view.doubts, this.send)}
      <div class="stage">
        ${lanes(view, this.#surface, this.send, besideCaption)}
        <div class="dock">${refusal}${player(view.player, this.transport)}</div>
      </div>
      ${comparison(view.comparison)}
      ${belowTable}
      ${drawers(view, this.send, opener(view, this.send, this.#open), this.#download)}
    </div>`;
  }

  /** @internal */
  protected override drawn({ pruned, file }: HeapView): void {
    const wanted = file?.wanted;
    if (wanted !== this.#wanted && typeof wanted === "number") this.#reopen(wanted);
    this.#wanted = wanted;

    if (pruned.block === this.pruned?.block && pruned.pointers === this.pruned.pointers) return;
    this.pruned = pruned;
    this.dispatchEvent(new Event(PRUNED, { bubbles: true }));
  }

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
      return this.attempt((figure) => {
        figure.open(bytes, upload);
        this.#source = source;
        this.file = source.blob;
      });
    } catch (error) {
      return this.attempt(() => {
        throw error;
      });
    }
  }

  readonly #download = (name: string): void => {
    this.attempt((figure) => {
      const file = figure.export(name);
      if ("binary" in file)
        download(name, "application/octet-stream", Uint8Array.from(file.binary));
      else if ("text" in file) download(name, "text/csv", file.text);
      else
        download(
          name,
          "application/json",
          JSON.stringify("items" in file ? file.items : file.trace, null, 2),
        );
    });
  };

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
