import { html, nothing, type TemplateResult } from "lit/html.js";
import { player } from "../../controls/player.js";
import type { HeapCommand, HeapView, PrunedPage } from "../../wasm/compactify.js";
import { FigureElement } from "../figure-element.js";
import { drawers, toolbar } from "./controls.js";
import { lanes } from "./lanes.js";
import { opener } from "./opener.js";
import { comparison, doubts, problems } from "./reports.js";
import styles from "./styles.css";
import { Surface } from "./surface.js";

/** Tells a `<pg-tid-store>` that the page's dead TIDs have changed. Not part of the API. */
export const PRUNED = "compactify-pruned";

/** `<pg-heap-page>`: one heap page to edit, prune and compact. */
export class HeapPageElement extends FigureElement<HeapCommand, HeapView> {
  /** @internal */
  static readonly tag = "pg-heap-page";
  /** @internal */
  static readonly styles = styles;
  /** @internal */
  static readonly observedAttributes = [
    ...["page", "tuples", "tuple-size", "disorder", "seed", "block", "delete"],
    ...["algorithm", "compare", "postgres", "old-transaction", "theme"],
  ];

  /** @internal */
  pruned: PrunedPage | undefined;

  readonly #surface = new Surface(this.send, (spot) =>
    // Looking around is no reason to take a message away.
    this.attempt((figure) => figure.apply({ hover: spot }), true),
  );

  /** @internal */
  protected template(view: HeapView, refusal: TemplateResult): TemplateResult {
    const next = view.secondPass
      ? html`<button type="button" class="primary" @click=${this.#secondPass}>${view.secondPass}</button>`
      : nothing;
    // Beside one of two captions the button would push that lane out of line.
    const [besideCaption, belowTable] = view.lanes.length > 1 ? [nothing, next] : [next, nothing];
    return html`<div class="figure" @dragover=${this.#dragOver} @drop=${this.#drop}>
      ${toolbar(view, this.send)}
      ${problems(view.problems)}
      ${doubts(view.doubts, this.send)}
      <div class="stage">
        ${lanes(view, this.#surface, this.send, besideCaption)}
        <div class="dock">${refusal}${player(view.player, this.transport)}</div>
      </div>
      ${comparison(view.comparison)}
      ${belowTable}
      ${drawers(view, this.send, opener(this.#open))}
    </div>`;
  }

  /** @internal */
  protected override drawn({ pruned }: HeapView): void {
    if (pruned.block === this.pruned?.block && pruned.pointers === this.pruned.pointers) return;
    this.pruned = pruned;
    this.dispatchEvent(new Event(PRUNED, { bubbles: true }));
  }

  readonly #secondPass = (): void => {
    this.send("secondPass");
    this.focusPlayer();
  };

  readonly #open = async (source: File | string, block: number): Promise<void> => {
    const input = typeof source === "string" ? source : await bytesOf(source);
    const opened = this.attempt((figure) => {
      if (input instanceof Error) throw input;
      figure.open(input, block);
    });
    if (opened) this.shadowRoot?.querySelector("canvas")?.scrollIntoView({ block: "nearest" });
  };

  readonly #dragOver = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };

  readonly #drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void this.#open(file, 0);
  };
}

const LARGEST_FILE = 256 << 20;

async function bytesOf(file: File): Promise<Uint8Array | Error> {
  if (file.size > LARGEST_FILE) {
    return new Error(`${file.name} is larger than 256 MB. Cut a block out of it with dd.`);
  }
  return file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => new Error(`${file.name} could not be read.`),
  );
}
