// The life of an element's Rust figure: its start and end, its commands and its drawing.

import { html, noChange, nothing, render, type TemplateResult } from "lit/html.js";
import { core } from "../../api/core.js";
import { messageOf } from "../../api/message.js";
import { fieldsOf } from "../../controls/settings.js";
import { sheetsWith } from "../../controls/sheets.js";
import type { FigureHandle, JobView, Transport } from "../../wasm/compactify.js";
import { JobSlot } from "../../worker/job-slot.js";
import type { FromWorker } from "../../worker/messages.js";
import { Easel } from "./easel.js";
import { keepOwnKeys } from "./keyboard.js";
import { Presenter } from "./presenter.js";
import { type Delivery, type FigureClass, SetUp } from "./set-up.js";
import { approach, loadCore, turn } from "./start.js";
import { Surroundings } from "./surroundings.js";

/** After a longer gap, such as a hidden tab, an animation goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/** One stay in a document. */
interface Life {
  /** Aborts to start the figure without waiting for it to come into view. */
  hurry: AbortController;
  started: Promise<void>;
  setUp?: SetUp;
  isShown?: boolean;
}

function notice(text: string): TemplateResult {
  return html`<div role="alert">${text ? html`<p class="notice">${text}</p>` : nothing}</div>`;
}

export abstract class LivingElement<Command, View> extends HTMLElement {
  readonly #class = this.constructor as unknown as FigureClass;
  readonly #screen = Object.assign(document.createElement("div"), { className: "screen" });
  readonly #frame = Object.assign(document.createElement("div"), { className: "frame waiting" });
  readonly #surroundings = new Surroundings(this.#screen, () => this.#adapt());
  readonly #easel = new Easel(this.#frame, this.#surroundings);
  readonly #jobs = new JobSlot((message) => this.#hear(message));
  #life: Life | undefined;
  #view: (View & { job?: JobView<unknown> | null }) | undefined;
  #connection: AbortController | undefined;
  /** While an export moves the player, what else would touch the figure waits here. */
  #deferred: (() => void)[] | undefined;
  #refusal = "";
  #animationFrame: number | undefined;
  #lastTick: number | undefined;
  /** Whether the drawing under way is one of an animation's many. */
  #isPassing = false;

  /** @internal */
  protected readonly staged = new Presenter(this, this.#screen, this.#frame, () => this.draw());
  /** @internal The file that the figure's jobs read. */
  protected file: Blob | undefined;
  /** @internal Handlers for what other figures announce. */
  protected readonly news: Record<string, (event: Event) => void> = {};

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    if ("adoptedStyleSheets" in root) root.adoptedStyleSheets = sheetsWith(this.#class.styles);
    this.#screen.prepend(this.#frame);
    root.append(this.#screen);
    keepOwnKeys(root);
  }

  /** @internal */
  protected abstract template(view: View, refusal: TemplateResult): TemplateResult;

  /** @internal What follows the figure. */
  protected abstract footer(figure: FigureHandle): TemplateResult;

  /** @internal Called after each drawing. */
  protected abstract drawn(view: View): void;

  /** @internal Called when the user has done something. */
  protected abstract acted(): void;

  /** @internal Called when the figure has been freed. */
  protected abstract ended(): void;

  /** @internal Brings what `src` or `for` names. */
  protected async gather(_signal: AbortSignal): Promise<Delivery> {
    return undefined;
  }

  /** @internal The Rust figure, once it is on show. */
  get handle(): FigureHandle | undefined {
    return this.#life?.isShown ? this.#life.setUp?.figure : undefined;
  }

  /** Starts the figure now, in view or not, and resolves once it is drawn. */
  async whenReady(): Promise<void> {
    const life = this.#life;
    if (!life) throw new Error(`This <${this.localName}> is not in a document.`);
    life.hurry.abort();
    await life.started;
    if (life !== this.#life) await this.whenReady();
  }

  /** @internal */
  connectedCallback(): void {
    this.#connection?.abort();
    this.#connection = new AbortController();
    for (const [type, hear] of Object.entries(this.news)) {
      this.getRootNode().addEventListener(type, hear, this.#connection);
    }
    if (this.#life) return;
    const life: Life = { hurry: new AbortController(), started: Promise.resolve() };
    this.#life = life;
    this.staged.layOut();
    life.started = this.#start(life);
    life.started.catch((error: unknown) => {
      this.#frame.classList.remove("waiting");
      render(notice(messageOf(error)), this.#frame);
    });
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#connection?.abort();
    this.staged.restore();
    // An element that is only being moved is back by then, and keeps its state.
    queueMicrotask(() => this.isConnected || this.#end());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    const follow = (): void => this.#life?.setUp?.follow(name);
    if (before === now) return;
    if (this.#deferred) this.#deferred.push(follow);
    else follow();
  }

  /** @internal Tells whether it was due. */
  protected gatherIfDue(): boolean {
    return this.#life?.setUp?.gatherIfDue() ?? false;
  }

  /** @internal Lets `use` move the player, while the figure stays as it was drawn last. */
  protected async lend<Result>(use: () => Promise<Result>): Promise<Result> {
    const deferred: (() => void)[] = [];
    this.#deferred = deferred;
    this.draw();
    try {
      return await use();
    } finally {
      this.#deferred = undefined;
      this.draw();
      for (const action of deferred) action();
    }
  }

  /** @internal */
  protected get isLent(): boolean {
    return this.#deferred !== undefined;
  }

  /** @internal Drops the user's work, and starts again from the attributes that `change` leaves. */
  restart(change: () => void): void {
    this.#end();
    change();
    this.connectedCallback();
  }

  /** @internal Passes on what the user did. A refusal is shown in the figure. */
  readonly send = (command: Command): void => {
    this.attempt((figure) => figure.apply(command));
  };

  /** @internal Passes on what is no act of the user's, and so no reason to take a message away. */
  protected inform(command: Command): boolean {
    return this.attempt((figure) => figure.apply(command), true);
  }

  /** @internal Tells whether the player had anywhere to go. */
  protected readonly transport = (command: Transport): boolean => {
    let moved = false;
    this.attempt((figure) => {
      moved = figure.drive(command);
    });
    return moved;
  };

  /** @internal Sends `command` only if the figure accepts its form as that stands now. */
  protected sendAfterForm(command: Command): void {
    const form = this.#frame.querySelector("form");
    if (!form || this.attempt((figure) => figure.apply({ fields: fieldsOf(form) })))
      this.send(command);
  }

  /** @internal Returns whether the figure went along with `action`. */
  protected attempt(action: (figure: FigureHandle) => void, isQuiet = false): boolean {
    const figure = this.handle;
    this.#deferred?.push(() => this.attempt(action, isQuiet));
    if (!figure || this.isLent) return false;
    try {
      action(figure);
      if (!isQuiet) {
        this.#refusal = "";
        this.acted();
      }
      return true;
    } catch (error) {
      this.#refusal = this.#announce(error);
      return false;
    } finally {
      this.draw();
    }
  }

  /** @internal For when the button that had the focus is gone. */
  protected focusPlayer(): void {
    this.#frame.querySelector<HTMLElement>(".player .primary")?.focus({ preventScroll: true });
  }

  /** @internal For the parts of a template that stay the same while the player runs. */
  protected steady(part: () => unknown): unknown {
    return this.#isPassing ? noChange : part();
  }

  /** @internal */
  protected draw(): void {
    const figure = this.handle;
    if (!figure) return;
    if (!this.isLent) this.#view = figure.view();
    const view = this.#view;
    if (!view) return;
    this.staged.layOut();
    const content = this.template(view, notice(this.#refusal));
    const footer = this.steady(() => this.footer(figure));
    render(html`${notice(this.#life?.setUp?.fault ?? "")}${content}${footer}`, this.#frame);
    this.#frame.querySelector(".figure")?.toggleAttribute("inert", this.isLent);
    if (this.isLent) return;

    if (this.#isPassing) this.#easel.touchUp(figure);
    else this.#easel.paint(figure);
    if (this.staged.fit()) this.#easel.paint(figure);
    if (figure.player()?.moving) this.#animationFrame ??= requestAnimationFrame(this.#tick);
    else this.#lastTick = undefined;
    this.#isPassing = false;
    this.#jobs.follow(view.job, this.file);
    this.drawn(view);
  }

  async #start(life: Life): Promise<void> {
    await loadCore();
    await approach(this, life.hurry.signal);
    await turn();
    if (life !== this.#life) return;
    const figure = new (core().FigureHandle)(this.#class.tag);
    life.setUp = new SetUp(this, figure, {
      gather: (signal) => this.gather(signal),
      refused: (error) => this.#announce(error),
      changed: () => this.draw(),
    });
    await life.setUp.begin();
    if (life !== this.#life) return;
    life.isShown = true;
    this.#frame.classList.remove("waiting");
    this.#surroundings.watch();
    figure.drive({ calm: this.#surroundings.calm });
    this.draw();
    this.dispatchEvent(new Event("ready", { bubbles: true }));
  }

  #end(): void {
    const life = this.#life;
    this.#life = undefined;
    life?.hurry.abort();
    life?.setUp?.free();
    this.#surroundings.stop();
    this.#jobs.follow(null);
    [this.#view, this.file, this.#refusal] = [undefined, undefined, ""];
    // The canvases hold more memory than the figure did.
    render(nothing, this.#frame);
    this.#easel.clear();
    this.#frame.classList.add("waiting");
    this.ended();
  }

  #announce(error: unknown): string {
    const message = messageOf(error);
    // Later, so that a listener finds the figure at rest.
    queueMicrotask(() => {
      this.dispatchEvent(new CustomEvent("refusal", { bubbles: true, detail: { message } }));
    });
    return message;
  }

  /** Follows the size, the colours and the wish for less motion. */
  #adapt(): void {
    this.handle?.drive({ calm: this.#surroundings.calm });
    // Painting sets the height, which is reported as a resize too.
    if (this.#easel.isStale || this.staged.isOn) this.draw();
  }

  #hear(message: FromWorker): void {
    this.attempt((figure) => {
      figure.apply({
        job: "error" in message ? "cancel" : { report: [message.report, message.progress] },
      });
      if ("error" in message) throw new Error(message.error);
    }, true);
  }

  readonly #tick = (now: number): void => {
    const seconds = Math.min((now - (this.#lastTick ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    this.#animationFrame = undefined;
    this.#lastTick = now;
    this.attempt((figure) => {
      figure.drive({ tick: seconds });
      this.#isPassing = figure.player()?.moving === true;
    }, true);
  };
}
