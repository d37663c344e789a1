// What all elements share: the life of their Rust figure, attributes, painting and the clock.

import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { core, init } from "../api/core.js";
import { fieldsOf } from "../controls/settings.js";
import { sheetsWith } from "../controls/sheets.js";
import type { FigureHandle, JobView, PlayerView, Transport } from "../wasm/compactify.js";
import { JobSlot } from "../worker/job-slot.js";
import type { FromWorker } from "../worker/messages.js";
import { Surroundings } from "./surroundings.js";

/** After a longer gap, such as a hidden tab, an animation goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;
const THEMES = ["auto", "light", "dark"];

let queue: Promise<unknown> | undefined;

/** Lets figures start one to a task, so that the first is on screen before the rest are made. */
function turn(): Promise<unknown> {
  queue = queue?.then(() => new Promise((resolve) => setTimeout(resolve))) ?? Promise.resolve();
  return queue;
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

interface FigureClass {
  tag: string;
  styles: string;
  observedAttributes: string[];
}

/** A figure may have an animation to play, a job for a worker, or both. */
interface Activity {
  player?: PlayerView | null;
  job?: JobView<unknown> | null;
}

export abstract class FigureElement<Command, View extends Activity> extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #class = this.constructor as unknown as FigureClass;
  readonly #surroundings = new Surroundings(this, () => this.#adapt());
  readonly #jobs = new JobSlot((message) => this.#hear(message));
  #figure: FigureHandle | undefined;
  #misconfigured = "";
  #refusal = "";
  #frame: number | undefined;
  #lastTick: number | undefined;
  #paintedUnder = "";

  /** @internal The file that the figure's jobs read. */
  protected file: Blob | undefined;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = sheetsWith(this.#class.styles);
  }

  /** @internal */
  protected abstract template(view: View, refusal: TemplateResult): TemplateResult;

  /** @internal Called after each drawing. */
  protected drawn(_view: View): void {}

  /** @internal */
  async connectedCallback(): Promise<void> {
    try {
      await init();
    } catch (error) {
      const reason = `This figure needs WebAssembly with SIMD, and could not start: ${messageOf(error)}`;
      render(html`<p class="notice" role="alert">${reason}</p>`, this.#root);
      return;
    }
    await turn();
    if (!this.isConnected || this.#figure) return;
    this.#figure = new (core().FigureHandle)(this.#class.tag);
    this.#surroundings.watch();
    this.#configure();
    this.#draw();
    this.#adapt();
    this.dispatchEvent(new Event("ready", { bubbles: true }));
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and keeps its state.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#surroundings.stop();
      this.#jobs.follow(null);
      this.#figure?.free();
      this.#figure = undefined;
    });
  }

  /** @internal */
  attributeChangedCallback(name: string): void {
    if (!this.#figure) return;
    if (name !== "theme") this.#configure();
    this.#draw();
  }

  /** @internal Passes on what the user did. A refusal is shown in the figure. */
  readonly send = (command: Command): void => {
    this.attempt((figure) => figure.apply(command));
  };

  /** @internal Passes on what is no act of the user's, and so no reason to take a message away. */
  protected inform(command: Command): boolean {
    return this.attempt((figure) => figure.apply(command), true);
  }

  /** @internal */
  protected readonly transport = (command: Transport): void => {
    this.send({ player: command } as Command);
  };

  /** @internal Sends `command` only if the figure accepts its form as that stands now. */
  protected sendAfterForm(command: Command): void {
    const form = this.#root.querySelector("form");
    if (!form || this.attempt((figure) => figure.apply({ fields: fieldsOf(form) })))
      this.send(command);
  }

  /** @internal Returns whether the figure went along with `action`. */
  protected attempt(action: (figure: FigureHandle) => void, keepRefusal = false): boolean {
    if (!this.#figure) return false;
    try {
      action(this.#figure);
      if (!keepRefusal) this.#refusal = "";
      return true;
    } catch (error) {
      this.#refusal = messageOf(error);
      return false;
    } finally {
      this.#draw();
    }
  }

  /** @internal For when the button that had the focus is gone. */
  protected focusPlayer(): void {
    this.#root.querySelector<HTMLElement>(".player .primary")?.focus({ preventScroll: true });
  }

  #configure(): void {
    const names = this.#class.observedAttributes.filter((name) => this.hasAttribute(name));
    try {
      this.#figure?.configure(
        names,
        names.map((name) => this.getAttribute(name) ?? ""),
      );
      this.#misconfigured = "";
    } catch (error) {
      this.#misconfigured = messageOf(error);
    }
  }

  /** Follows the size, the colour scheme and the wish for less motion. */
  #adapt(): void {
    if (this.#view()?.player) this.#figure?.apply({ player: { calm: this.#surroundings.calm } });
    // Painting sets the height, which is reported as a resize too.
    if (this.#paintedUnder !== this.#conditions()) this.#draw();
  }

  #view(): View | undefined {
    return this.#figure?.view();
  }

  #canvases(): HTMLCanvasElement[] {
    return [...this.#root.querySelectorAll("canvas")];
  }

  #conditions(): string {
    const widths = this.#canvases().map((canvas) => canvas.clientWidth);
    return [this.#surroundings.dark, devicePixelRatio, ...widths].join();
  }

  #draw(): void {
    const view = this.#view();
    if (!view) return;
    const notice = (text: string): TemplateResult =>
      html`<div role="alert">${text ? html`<p class="notice">${text}</p>` : nothing}</div>`;
    const figure = this.template(view, notice(this.#refusal));
    render(html`${notice(this.#misconfigured || this.#themeFault())}${figure}`, this.#root);

    const canvases = this.#canvases();
    const widths = canvases.map((canvas) => canvas.clientWidth);
    this.#paintedUnder = this.#conditions();
    // Only in the midst of an animation is it worth painting no more than what has changed.
    if (!view.player?.moving || this.#lastTick === undefined) this.#figure?.forget_painted();
    canvases.forEach((canvas, index) => {
      // A hidden slide is laid out at zero size.
      const [width, pane] = [widths[index], Number(canvas.dataset.pane ?? index)];
      if (width)
        this.#figure?.paint(canvas, pane, width, devicePixelRatio, this.#surroundings.dark);
    });

    if (view.player?.moving) this.#frame ??= requestAnimationFrame(this.#tick);
    else this.#lastTick = undefined;
    this.#jobs.follow(view.job, this.file);
    this.drawn(view);
  }

  #hear(message: FromWorker): void {
    this.attempt((figure) => {
      figure.apply({
        job: "error" in message ? "cancel" : { report: [message.report, message.progress] },
      });
      if ("error" in message) throw new Error(message.error);
    }, true);
  }

  #themeFault(): string {
    const theme = this.getAttribute("theme") ?? "auto";
    if (THEMES.includes(theme)) return "";
    return `The value of "theme" is wrong. There is no theme "${theme}". Choose one of: ${THEMES.join(", ")}.`;
  }

  readonly #tick = (now: number): void => {
    const seconds = Math.min((now - (this.#lastTick ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    this.#frame = undefined;
    this.#lastTick = now;
    this.inform({ player: { tick: seconds } } as Command);
  };
}
