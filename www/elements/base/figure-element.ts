// What scripts can do with any figure.

import type { TemplateResult } from "lit/html.js";
import { ShareBar } from "../../share/bar.js";
import {
  type ExportFormat,
  type ExportOptions,
  exportFigure,
  isAnimation,
  type ShareOptions,
} from "../../share/export.js";
import { embedCode, linkTo } from "../../share/snippets.js";
import type { FigureHandle, Transport } from "../../wasm/compactify.js";
import { followClicker } from "./keyboard.js";
import { LivingElement } from "./living-element.js";
import { propertyFor } from "./properties.js";
import type { FigureClass } from "./set-up.js";

/**
 * @attr {string} step - The step to show: a number from 0, or `end`.
 * @attr {"auto" | "light" | "dark" | "inherit"} theme - `inherit` follows the page's `color-scheme`.
 * @attr {string} controls - The parts to show: `settings caption counters code player more share`, or `none`.
 * @attr {boolean} presenter - Lays the figure out as a slide, which a clicker steps through.
 * @fires {Event} ready - The figure has been drawn for the first time.
 * @fires {CustomEvent<{ step: number; steps: number }>} stepchange - It shows another step.
 * @fires {CustomEvent<{ message: string }>} refusal - An attribute or an action was refused.
 * @cssprop --pg-paper - The background.
 * @cssprop --pg-panel - The background of a page, a buffer or a store.
 * @cssprop --pg-rule - Borders and axes.
 * @cssprop --pg-text - Text.
 * @cssprop --pg-muted - Lesser text.
 * @cssprop --pg-accent - Buttons, and what is chosen.
 * @cssprop --pg-dead - Dead tuples.
 * @cssprop --pg-kept - Dead tuples that a snapshot keeps.
 * @cssprop --pg-font - The font family.
 */
export abstract class FigureElement<Command, View> extends LivingElement<Command, View> {
  readonly #bar = new ShareBar(this, () => this.draw());
  #announcedStep: number | undefined;

  /** The step on show, from 0. Set it to a number or to `"end"`. */
  get step(): number {
    return this.handle?.player()?.step ?? 0;
  }

  set step(step: number | string) {
    if (this.handle) this.attempt((figure) => figure.cue(`${step}`));
    else this.setAttribute("step", `${step}`);
  }

  /** The last step. It is 0 for as long as there is nothing to play. */
  get steps(): number {
    return this.handle?.player()?.steps ?? 0;
  }

  get playing(): boolean {
    return this.handle?.player()?.playing ?? false;
  }

  /** Plays to the end, or from the start if it is there already. */
  play(): void {
    this.#drive("play");
  }

  pause(): void {
    this.#drive("pause");
  }

  /** Plays up to the next key moment. False if there is none. */
  next(): boolean {
    return this.#drive("advance");
  }

  /** Goes back to the last key moment. False if it is at the start. */
  previous(): boolean {
    return this.handle !== undefined && this.#drive("retreat");
  }

  /** A URL of this page that opens the figure as it is now. */
  async link(options: ShareOptions = {}): Promise<string> {
    return linkTo(this, await this.#ready(), options.includeData === true);
  }

  /** The HTML that shows the figure, as it is now, in another page. */
  async embedCode(options: ShareOptions = {}): Promise<string> {
    return embedCode(await this.#ready(), options.includeData === true);
  }

  /** The present step as `svg` or `png`, the animation as `gif` or `video`, or all as `html`. */
  async export(format: ExportFormat, options: ExportOptions = {}): Promise<Blob> {
    const figure = await this.#ready();
    if (this.isLent) throw new Error("This figure is being exported already.");
    const make = (): Promise<Blob> => exportFigure(figure, format, options);
    try {
      return await (isAnimation(format) ? this.lend(make) : make());
    } catch (error) {
      throw this.handle === figure ? error : new Error("The figure was removed during its export.");
    }
  }

  /** Fills the screen, or else the window, until Escape is pressed. */
  async present(): Promise<void> {
    // A browser grants the screen only in direct answer to a click.
    await Promise.all([this.staged.enter(), this.whenReady()]);
  }

  /** @internal */
  get staging(): "screen" | "slide" | undefined {
    return this.staged.fillsScreen ? "screen" : this.staged.isOn ? "slide" : undefined;
  }

  /** @internal */
  override connectedCallback(): void {
    // What a script set before the element was defined hides the accessors.
    for (const name of (this.constructor as unknown as FigureClass).observedAttributes) {
      const own = Object.getOwnPropertyDescriptor(this, propertyFor(name));
      if (own && Reflect.deleteProperty(this, propertyFor(name))) {
        Reflect.set(this, propertyFor(name), own.value);
      }
    }
    followClicker(this, true);
    super.connectedCallback();
  }

  /** @internal */
  override disconnectedCallback(): void {
    followClicker(this, false);
    super.disconnectedCallback();
  }

  /** @internal */
  protected footer(figure: FigureHandle): TemplateResult {
    return this.#bar.template(figure);
  }

  /** @internal */
  protected acted(): void {
    this.#bar.forget();
  }

  /** @internal */
  protected ended(): void {
    this.#bar.forget();
    this.#announcedStep = undefined;
  }

  /** @internal */
  protected drawn(_view: View): void {
    const { step = 0, steps = 0 } = this.handle?.player() ?? {};
    const hasChanged = step !== (this.#announcedStep ?? step);
    this.#announcedStep = step;
    if (hasChanged) {
      this.dispatchEvent(new CustomEvent("stepchange", { bubbles: true, detail: { step, steps } }));
    }
  }

  async #ready(): Promise<FigureHandle> {
    await this.whenReady();
    return this.handle ?? this.#ready();
  }

  #drive(command: Transport): boolean {
    if (this.handle) return this.transport(command);
    // A figure that cannot start shows why, and must not hold up a deck.
    this.whenReady().then(
      () => this.transport(command),
      () => followClicker(this, false),
    );
    return true;
  }
}
