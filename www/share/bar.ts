// The row below every figure: copy a link or embed code, export, present.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { messageOf } from "../api/message.js";
import { download } from "../controls/download.js";
import { button, checkbox } from "../controls/fields.js";
import { loader } from "../scripts/loader.js";
import type { FigureHandle } from "../wasm/compactify.js";
import { type ExportFormat, type ExportOptions, isAnimation } from "./formats.js";
import {
  embedCode,
  isScriptPublic,
  linkTo,
  scriptFor,
  sitePage,
  workbenchLink,
} from "./snippets.js";

interface Shareable extends HTMLElement {
  export(format: ExportFormat, options: ExportOptions): Promise<Blob>;
  present(): Promise<void>;
  /** An export may put another figure in place of the one that was drawn. */
  readonly lifecycle: { whenShown(): Promise<FigureHandle> };
  readonly screen: { heightAt(widths: readonly number[]): number };
}

interface Outcome {
  message: string;
  failed?: boolean;
  /** What was copied. Where there is no clipboard, the user copies it from here. */
  text?: string;
  /** The file that copied embed code loads. */
  script?: string;
}

const FILES: [ExportFormat, string][] = [
  ["svg", "This step as SVG"],
  ["png", "This step as PNG"],
  ["gif", "Animation as GIF"],
  ["video", "Animation as video"],
  ["html", "One HTML file"],
];
/** Of a column of text on a wide screen, and on a narrow one. Layouts are tallest just below a break. */
const WIDTHS = [
  [600, 679, 859, 1100],
  [320, 479, 559, 679],
];
const BAR_HEIGHT = 90;
const NO_MP4 = "This browser cannot encode the MP4 that Keynote wants; Chrome and Safari can.";

export class ShareBar {
  readonly #host: Shareable;
  readonly #redraw: () => void;
  /** The data that the user has agreed to share. */
  #consent: number | undefined;
  #showsFiles = false;
  #outcome: Outcome | undefined;
  #export: { share: number; stop: AbortController } | undefined;

  constructor(host: Shareable, redraw: () => void) {
    this.#host = host;
    this.#redraw = redraw;
  }

  /** What was copied is stale once the figure changes. */
  forget(): void {
    this.#outcome = undefined;
  }

  template(figure: FigureHandle): unknown {
    const privateData = figure.private_data();
    if (this.#consent !== privateData) this.#consent = undefined;
    const include = (on: boolean): void => {
      this.#consent = on ? privateData : undefined;
      this.#report(undefined);
    };
    const toggle = (): void => {
      this.#showsFiles = !this.#showsFiles;
      this.#report(undefined);
    };
    if (this.#host.matches("[controls~=workbench]")) return workbenchLink(figure);
    return html`<div class="share" role="group" aria-label="Share">
      <div class="links">
        ${privateData !== undefined ? checkbox("Include my rows", this.#includeData, include) : nothing}
        ${button("Copy link", () => this.#copyLink(figure), !this.#export)}
        ${button("Copy embed code", () => void this.#copyEmbed(figure), !this.#export)}
        <button type="button" aria-expanded=${this.#showsFiles} @click=${toggle}>Export</button>
        ${button("Present", () => void this.#host.present())}
      </div>
      ${this.#showsFiles ? this.#files(figure) : nothing}
      <div role="status">${this.#outcome ? this.#told(figure, this.#outcome) : nothing}</div>
    </div>`;
  }

  get #includeData(): boolean {
    return this.#consent !== undefined;
  }

  #files(figure: FigureHandle): TemplateResult {
    const [running, player] = [this.#export, figure.player()];
    const file = ([format, label]: [ExportFormat, string]): unknown => {
      const isFilm = isAnimation(format);
      // A saved file has no encoders beside it.
      if (isFilm && (!player || document.querySelector("meta[name=compactify-offline]")))
        return nothing;
      const enabled = !running && (!isFilm || player?.steps !== 0);
      const name = player ? label : label.replace("This step", "Picture");
      return button(name, () => void this.#save(format), enabled);
    };
    return html`<div class="group files">
      ${FILES.map(file)}
      ${running ? html`<progress aria-label="Export" value=${running.share}></progress>${button("Cancel", () => running.stop.abort())}` : nothing}
    </div>`;
  }

  #told(figure: FigureHandle, { message, failed, text, script }: Outcome): TemplateResult {
    const select = (event: Event): void => (event.target as HTMLTextAreaElement).select();
    return html`<div class="outcome">
      <p class=${failed ? "notice" : ""}>${message}</p>
      ${text ? html`<textarea readonly rows="3" aria-label="Copied text" .value=${text} @focus=${select}></textarea>` : nothing}
      ${script ? this.#embedding(figure, script) : nothing}
    </div>`;
  }

  #embedding(figure: FigureHandle, script: string): TemplateResult {
    const page = sitePage("embed");
    const save = (): void =>
      void loader.textOf(script).then(
        (text) => download(script, "text/javascript", text),
        (error: unknown) => this.#fail(error),
      );
    return html`<div class="group">
      ${button(`Save ${script}`, save)}
      ${page ? button("Copy iframe code instead", () => this.#copyIframe(figure, page, script)) : nothing}
    </div>`;
  }

  #copyLink(figure: FigureHandle): void {
    void this.#copy(figure, "link", () => linkTo(this.#host, figure, this.#includeData));
  }

  async #copyEmbed(figure: FigureHandle): Promise<void> {
    // Finding the script takes a moment, in which the last "copied" would mislead.
    this.#report(undefined);
    const script = await scriptFor(figure, this.#includeData).catch((error) => this.#fail(error));
    if (!script) return;
    const own = `Save ${script} beside your page, and point the script's src at it.`;
    const code = (): string => embedCode(figure, script, this.#includeData);
    await this.#copy(figure, "embed code", code, script, isScriptPublic(script) ? "" : own);
  }

  #copyIframe(figure: FigureHandle, page: string, script: string): void {
    const [wide = 0, narrow = 0] = WIDTHS.map(
      (widths) => this.#host.screen.heightAt(widths) + BAR_HEIGHT,
    );
    const code = (): string => figure.iframe_code(page, wide, narrow, this.#includeData);
    void this.#copy(figure, "iframe code", code, script);
  }

  /** `script` and `advice` come with embed code alone. */
  async #copy(
    figure: FigureHandle,
    what: string,
    make: () => string,
    script?: string,
    advice = "",
  ): Promise<void> {
    try {
      const [text, note] = [make(), figure.note(this.#includeData)];
      const copied = await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      );
      const done = copied ? `The ${what} is copied.` : `Copy the ${what} from the box below.`;
      const message = [done, note, advice].join(" ").trim();
      this.#report({ message, text, script });
    } catch (error) {
      this.#fail(error);
    }
  }

  async #save(format: ExportFormat): Promise<void> {
    const running = { share: 0, stop: new AbortController() };
    const [includeData, { signal }] = [this.#includeData, running.stop];
    const onProgress = (share: number): void => {
      running.share = share;
      this.#redraw();
    };
    this.#export = running;
    this.#report(undefined);
    let outcome: Outcome;
    try {
      const file = await this.#host.export(format, { includeData, onProgress, signal });
      const extension = format === "video" ? file.type.replace("video/", "") : format;
      const name = `${this.#host.localName.replace("pg-", "")}.${extension}`;
      download(name, file.type, file);
      const figure = await this.#host.lifecycle.whenShown();
      const note = format === "html" ? figure.note(includeData) : figure.picture_note();
      outcome = { message: `Saved ${name}. ${note} ${extension === "webm" ? NO_MP4 : ""}`.trim() };
    } catch (error) {
      outcome = signal.aborted
        ? { message: "Cancelled." }
        : { message: messageOf(error), failed: true };
    }
    this.#export = undefined;
    this.#report(outcome);
  }

  #fail(error: unknown): undefined {
    this.#report({ message: messageOf(error), failed: true });
  }

  #report(outcome: Outcome | undefined): void {
    this.#outcome = outcome;
    this.#redraw();
  }
}
