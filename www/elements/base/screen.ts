// An element's shadow tree: its HTML, its canvases, and the frames of its animation.

import { html, noChange, nothing, render, type TemplateResult } from "lit/html.js";
import { sheetsWith } from "../../controls/sheets.js";
import type { FigureHandle } from "../../wasm/compactify.js";
import { Canvases } from "./canvases.js";
import { keepOwnKeys } from "./keyboard.js";
import { Presenter } from "./presenter.js";
import { Refusal } from "./refusal.js";
import { Surroundings } from "./surroundings.js";

/** After a longer gap, such as a hidden tab, an animation goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

interface Hooks {
  figure(): FigureHandle | undefined;
  /** Runs `action` on the figure, if it is free, and draws it. */
  change(action: (figure: FigureHandle) => void): void;
  redraw(): void;
}

export function notice(text: string): TemplateResult {
  return html`<div role="alert">${text ? html`<p class="notice">${text}</p>` : nothing}</div>`;
}

export class Screen {
  readonly presenter: Presenter;
  readonly refusal: Refusal;

  readonly #hooks: Hooks;
  readonly #outer = Object.assign(document.createElement("div"), { className: "screen" });
  readonly #frame = Object.assign(document.createElement("div"), { className: "frame waiting" });
  readonly #surroundings = new Surroundings(this.#outer, () => this.adapt());
  readonly #canvases = new Canvases(this.#frame, this.#surroundings);
  #animationFrame: number | undefined;
  #lastTick: number | undefined;
  /** Whether the drawing under way is one of an animation's many. */
  #isAnimating = false;

  constructor(host: HTMLElement, styles: string, hooks: Hooks) {
    this.#hooks = hooks;
    this.presenter = new Presenter(host, this.#outer, this.#frame, hooks.redraw);
    const root = host.attachShadow({ mode: "open" });
    if ("adoptedStyleSheets" in root) root.adoptedStyleSheets = sheetsWith(styles);
    this.#outer.prepend(this.#frame);
    root.append(this.#outer);
    keepOwnKeys(root);
    this.refusal = new Refusal(root);
  }

  open(figure: FigureHandle): void {
    this.#frame.classList.remove("waiting");
    this.#surroundings.watch();
    figure.drive({ calm: this.#surroundings.calm });
  }

  /** In place of a figure that could not start. */
  showFailure(message: string): void {
    this.#frame.classList.remove("waiting");
    render(notice(message), this.#frame);
  }

  /** In place of a figure whose `src` is slow to answer. */
  showWaiting(message: string): void {
    render(html`<p class="hint" role="status">${message}</p>`, this.#frame);
  }

  /** The most height that the figure takes at any of these widths. */
  heightAt(widths: readonly number[]): number {
    const heights = widths.map((width) => {
      this.#frame.style.width = `${width}px`;
      const figure = this.#hooks.figure();
      if (figure) this.#canvases.paint(figure, [Number.POSITIVE_INFINITY, 0]);
      return this.#frame.querySelector(".figure")?.clientHeight ?? 0;
    });
    this.#frame.style.width = "";
    this.#hooks.redraw();
    return Math.max(...heights);
  }

  clear(): void {
    this.#surroundings.stop();
    // The canvases hold more memory than the figure did.
    render(nothing, this.#frame);
    this.#canvases.clear();
    this.#frame.classList.add("waiting");
  }

  render(content: TemplateResult, isInert: boolean): void {
    this.presenter.layOut();
    render(content, this.#frame);
    this.#frame.querySelector(".figure")?.toggleAttribute("inert", isInert);
  }

  /** Due after `render`. It asks for another frame for as long as the player moves. */
  paint(figure: FigureHandle): void {
    if (this.#isAnimating) this.#canvases.paintChanges(figure);
    else this.#canvases.paint(figure, this.presenter.room);
    this.presenter.fit(() => this.#canvases.paint(figure, this.presenter.room));
    if (figure.player()?.moving) this.#animationFrame ??= requestAnimationFrame(this.#tick);
    else this.#lastTick = undefined;
    this.#isAnimating = false;
  }

  /** For the parts of a template that stay the same while the player runs. */
  unlessAnimating(part: () => unknown): unknown {
    return this.#isAnimating ? noChange : part();
  }

  /** For when the button that had the focus is gone. */
  focusPlayer(): void {
    this.#frame.querySelector<HTMLElement>(".player .primary")?.focus({ preventScroll: true });
  }

  /** Follows the size, the colours and the wish for less motion. */
  adapt(): void {
    this.#hooks.figure()?.drive({ calm: this.#surroundings.calm });
    // Painting sets the height, which is reported as a resize too.
    if (this.#canvases.areStale(this.presenter.room) || this.presenter.isOn) this.#hooks.redraw();
  }

  readonly #tick = (now: number): void => {
    const seconds = Math.min((now - (this.#lastTick ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    this.#animationFrame = undefined;
    this.#lastTick = now;
    this.#hooks.change((figure) => {
      figure.drive({ tick: seconds });
      this.#isAnimating = figure.player()?.moving === true;
    });
  };
}
