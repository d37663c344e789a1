// Joins the parts that run a figure: its lifecycle, its commands, its screen and its worker.

import { html, type TemplateResult } from "lit/html.js";
import { attributesOf, type FigureTag } from "../../api/figures.js";
import { messageOf } from "../../api/message.js";
import { loadFullScript } from "../../scripts/full-script.js";
import { ShareBar } from "../../share/bar.js";
import type { ExportFormat, ExportOptions } from "../../share/formats.js";
import type { FigureHandle, JobView } from "../../wasm/compactify.js";
import { JobSlot } from "../../worker/job-slot.js";
import type { ApplySource } from "./attribute-follower.js";
import { Commands } from "./commands.js";
import { Lifecycle } from "./lifecycle.js";
import { notice, Screen } from "./screen.js";

interface FigureClass {
  tag: FigureTag;
  styles: string;
}

/** An element writes `template`, and may override the hooks after it. */
export abstract class RunningElement<Command, View> extends HTMLElement {
  readonly #class = this.constructor as unknown as FigureClass;
  readonly #bar = new ShareBar(this, () => this.#draw());
  #view: (View & { job?: JobView<unknown> | null }) | undefined;
  #announcedStep: number | undefined;

  /** @internal */
  protected readonly tag: FigureTag = this.#class.tag;

  /** @internal */
  readonly lifecycle: Lifecycle = new Lifecycle(this, this.tag, {
    loadSource: (figure, signal) => this.loadSource(figure, signal),
    refused: (error) => this.#announceRefusal(error),
    changed: () => this.#draw(),
    started: (figure) => this.#started(figure),
    moved: () => this.#moved(),
    waiting: () =>
      this.screen.showWaiting(`Waiting for “${this.getAttribute("src") ?? "its page"}”…`),
    failed: (error) => this.screen.showFailure(messageOf(error)),
    ended: () => this.#ended(),
  });

  /** @internal */
  readonly commands: Commands<Command> = new Commands({
    figure: () => this.lifecycle.figure,
    form: () => this.shadowRoot?.querySelector<HTMLFormElement>(".fields-form") ?? null,
    refused: (error) => this.#announceRefusal(error),
    trapped: () => this.#restart(),
    acted: () => this.#bar.forget(),
    changed: () => this.#draw(),
  });

  /** @internal */
  readonly screen: Screen = new Screen(this, this.#class.styles, {
    figure: () => this.lifecycle.figure,
    change: (action) => this.commands.attempt(action, true),
    redraw: () => this.#draw(),
  });

  /** @internal */
  protected readonly jobs: JobSlot = new JobSlot(this.commands.reportFromWorker);

  abstract export(format: ExportFormat, options?: ExportOptions): Promise<Blob>;
  abstract present(): Promise<void>;

  /** @internal */
  protected abstract template(view: View, refusal: TemplateResult): TemplateResult;

  /** @internal Fetches what `src` or `for` names. */
  protected async loadSource(_figure: FigureHandle, _signal: AbortSignal): Promise<ApplySource> {
    return undefined;
  }

  /** @internal Called after each drawing. */
  protected drawn(_view: View): void {}

  /** @internal Called when the work of an earlier visit has been put back. */
  restored(): void {}

  /** @internal Called when the figure has been freed. */
  protected ended(): void {}

  /** @internal */
  static get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: each element has a tag of its own.
    return attributesOf((this as unknown as FigureClass).tag);
  }

  /** @internal */
  connectedCallback(): void {
    this.screen.presenter.layOut();
    this.lifecycle.begin();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.screen.presenter.restore();
    // An element that is only being moved is back by then, and keeps its state.
    queueMicrotask(() => this.isConnected || this.lifecycle.end());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before !== now) this.commands.whenFree(() => this.lifecycle.attributes?.follow(name));
  }

  #started(figure: FigureHandle): void {
    this.screen.open(figure);
    this.#draw();
    this.dispatchEvent(new Event("ready", { bubbles: true }));
    // The keeper comes with the full script, which need not hold the first picture up.
    if (this.hasAttribute("remember")) loadFullScript().catch(this.commands.refuse);
  }

  /** A trap is a bug of ours, and leaves the Rust figure unusable. */
  #restart(): void {
    this.lifecycle.end();
    this.lifecycle.begin();
    this.commands.refusal = "That ran into a bug, so the figure has started afresh.";
  }

  #moved(): void {
    this.screen.adapt();
    this.#draw();
  }

  #ended(): void {
    this.screen.clear();
    this.jobs.stop();
    this.#bar.forget();
    [this.#view, this.#announcedStep, this.commands.refusal] = [undefined, undefined, ""];
    this.ended();
  }

  #draw(): void {
    const { figure, attributes } = this.lifecycle;
    const { isReserved, refusal } = this.commands;
    if (!figure) return;
    if (!isReserved) this.#view = figure.view();
    const view = this.#view;
    if (!view) return;
    const content = this.template(view, notice(this.screen.refusal.place(refusal)));
    const bar = this.screen.unlessAnimating(() => this.#bar.template(figure));
    this.screen.render(html`${notice(attributes?.fault ?? "")}${content}${bar}`, isReserved);
    if (isReserved) return;

    this.screen.paint(figure);
    this.jobs.follow(view.job);
    this.#announceStep(figure);
    this.drawn(view);
  }

  #announceStep(figure: FigureHandle): void {
    const { step = 0, steps = 0 } = figure.player() ?? {};
    const hasChanged = step !== (this.#announcedStep ?? step);
    this.#announcedStep = step;
    if (!hasChanged) return;
    this.dispatchEvent(new CustomEvent("stepchange", { bubbles: true, detail: { step, steps } }));
  }

  #announceRefusal(error: unknown): string {
    const message = messageOf(error);
    // Later, so that a listener finds the figure at rest.
    queueMicrotask(() => {
      this.dispatchEvent(new CustomEvent("refusal", { bubbles: true, detail: { message } }));
    });
    return message;
  }
}
