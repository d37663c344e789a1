import { html, nothing, type TemplateResult } from "lit/html.js";
import type { OwnAlgorithm } from "../../api/heap-page.js";
import { saveExport } from "../../controls/download.js";
import { player } from "../../controls/player.js";
import { loadFullScript } from "../../scripts/full-script.js";
import type {
  Copy,
  FigureHandle,
  HeapCommand,
  HeapView,
  PrunedPage,
  Upload,
} from "../../wasm/compactify.js";
import { JobSlot } from "../../worker/job-slot.js";
import type { ApplySource } from "../base/attribute-follower.js";
import { sendOn } from "../base/borrowed.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import { PRUNED } from "../base/partners.js";
import type { Properties } from "../base/properties.js";
import { fetchSource } from "../base/source.js";
import { fullParts } from "./borrowed.js";
import { choice, drawers, toolbar } from "./controls.js";
import drawerStyles from "./drawers.css";
import { lanes } from "./lanes.js";
import modeStyles from "./modes.css";
import { comparison, problems } from "./reports.js";
import { SharedPage } from "./shared-page.js";
import type { SourceFile } from "./source-file.js";
import styles from "./styles.css";
import { Surface } from "./surface.js";

/**
 * One heap page to edit, prune and compact.
 *
 * @tagname pg-heap-page
 */
export class HeapPageElement extends FigureElement<HeapCommand, HeapView> {
  /** @internal */
  static readonly tag = "pg-heap-page";
  /** @internal */
  static readonly styles = styles + drawerStyles + modeStyles;

  /** @internal */
  pruned: PrunedPage | undefined;
  /** @internal */
  edition: number | undefined;

  #source: SourceFile | undefined;
  #loads = 0;
  #ownAlgorithm: OwnAlgorithm | undefined;
  /** The figure that has been given it. */
  #planned: FigureHandle | undefined;
  #wanted: number | null | undefined;

  readonly #sharing = new SharedPage(this);
  readonly #surface = new Surface(this.commands.send, (hover) =>
    this.commands.sendQuietly({ hover }),
  );

  readonly #timer = new JobSlot((message) => {
    const report = "error" in message ? "cancel" : { report: [message.report, message.progress] };
    this.commands.sendQuietly({ timed: report } as HeapCommand);
    if ("error" in message) this.commands.refuse(message.error);
  });

  /** The name of one of ours, as the attribute, or a function of your own. */
  get algorithm(): string | OwnAlgorithm | null {
    return this.#ownAlgorithm ?? this.getAttribute("algorithm");
  }

  set algorithm(algorithm: string | OwnAlgorithm | null) {
    const before = this.#ownAlgorithm;
    this.#ownAlgorithm = typeof algorithm === "function" ? algorithm : undefined;
    if (before || this.#ownAlgorithm) this.#plan();
    if (typeof algorithm !== "function") this.#reflect("algorithm", algorithm);
  }

  /** As the attribute. It also takes the list itself. */
  get copies(): string | null {
    return this.getAttribute("copies");
  }

  set copies(copies: string | readonly Copy[] | null) {
    this.#reflect("copies", copies && typeof copies === "object" ? JSON.stringify(copies) : copies);
  }

  #reflect(name: string, value: unknown): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, `${value}`);
  }

  #plan(): void {
    this.#planned = this.lifecycle.figure;
    this.commands.attempt((figure) => figure.plan_with(this.#ownAlgorithm), true);
  }

  /** @internal */
  override restored(): void {
    this.#sharing.rejoin();
  }

  /** @internal */
  override connectedCallback(): void {
    this.#sharing.listener.follow(this);
    super.connectedCallback();
  }

  /** @internal */
  override disconnectedCallback(): void {
    this.#sharing.listener.follow(this);
    super.disconnectedCallback();
  }

  /** @internal */
  protected override ended(): void {
    this.#sharing.reset();
    this.#timer.stop();
    this.#source = undefined;
    this.#wanted = undefined;
    this.pruned = undefined;
  }

  /** @internal */
  protected override async loadSource(
    figure: FigureHandle,
    signal: AbortSignal,
  ): Promise<ApplySource> {
    const src = this.getAttribute("src");
    if (this.hasAttribute("for")) return this.#sharing.join();
    if (src === null) return undefined;
    const source = await this.#sourceOf([await fetchSource(src, signal)]);
    const [bytes, upload] = await source.read(
      figure,
      Number(this.getAttribute("block")?.replaceAll(",", "") ?? 0),
    );
    return () => this.#show(figure, source, bytes, { ...upload, declared: true });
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
      drawers(
        view,
        this.commands.send,
        fullParts()?.opener(view, this.commands.send, this.#open),
        this.#download,
        unfold,
      );
    return html`<div class="figure" @dragover=${this.#dragOver} @drop=${this.#drop}>
      ${this.screen.unlessAnimating(() => (this.matches("[controls~=choice]") ? choice : toolbar)(view, this.commands.send))}
      ${fullParts()?.origin(view, this.commands.send, this.#reopen)}
      ${problems(view.problems)}
      ${fullParts()?.doubts(view.doubts, this.commands.send)}
      <div class="stage">
        ${lanes(view, this.#surface, this.commands.send, besideCaption)}
        <div class="dock">${refusal}${player(view.player, this.commands.transport)}</div>
      </div>
      ${comparison(view.comparison)}
      ${belowTable}
      ${view.hex || view.items.length > 0 ? folded() : this.screen.unlessAnimating(folded)}
    </div>`;
  }

  /** @internal */
  protected override drawn(view: HeapView): void {
    if (this.#ownAlgorithm && this.#planned !== this.lifecycle.figure) {
      this.#plan();
      return;
    }
    const { pruned, file, edits } = view;
    this.#sharing.announce(edits);
    this.#timer.follow(view.timing);

    const wanted = file?.wanted;
    if (wanted !== this.#wanted && typeof wanted === "number") this.#reopen(wanted);
    this.#wanted = wanted;

    const edition = file?.table?.edition;
    const isSame = pruned.block === this.pruned?.block && pruned.pointers === this.pruned.pointers;
    if (isSame && edition === this.edition) return;
    [this.pruned, this.edition] = [pruned, edition];
    this.dispatchEvent(new Event(PRUNED, { bubbles: true }));
  }

  #show(figure: FigureHandle, source: SourceFile, bytes: Uint8Array, upload: Upload): void {
    const { edits } = figure.view();
    figure.open(bytes, upload);
    // A list of copies leaves the page, and its file, as they are.
    if (figure.view().edits === edits) return;
    this.#source = source;
    this.jobs.file = source.blob;
  }

  readonly #download = (name: string): void => {
    this.commands.attempt((figure) => saveExport(name, figure.export(name)));
  };

  readonly #secondPass = (): void => {
    this.commands.send("secondPass");
    this.screen.focusPlayer();
  };

  /** @internal What was brought to another figure by mistake. */
  take(source: File | File[] | string): void {
    this.#open(source instanceof File ? [source] : source, 0);
  }

  readonly #open = (source: File[] | string, block: number): void => {
    void this.#load(this.#sourceOf(source, this.#source), block).then((opened) => {
      if (opened) this.shadowRoot?.querySelector(".origin")?.scrollIntoView({ block: "nearest" });
      else void sendOn(this, typeof source === "string" ? source : (source[0] ?? ""));
    });
  };

  async #sourceOf(input: File[] | string, open?: SourceFile): Promise<SourceFile> {
    await loadFullScript();
    return fullParts()?.SourceFile.picked(input, open) as Promise<SourceFile>;
  }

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
      const [bytes, upload] = await source.read(
        await this.lifecycle.whenShown(),
        block,
        blockNumber,
      );
      if (turn !== this.#loads) return false;
      return this.commands.attempt((figure) => this.#show(figure, source, bytes, upload));
    } catch (error) {
      this.commands.refuse(error);
      return false;
    }
  }

  readonly #dragOver = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };

  readonly #drop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files[0]) return;
    event.preventDefault();
    this.#open(files, 0);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-heap-page": HeapPageElement & Omit<Properties<"pg-heap-page">, "algorithm" | "copies">;
  }
}

define(HeapPageElement);
