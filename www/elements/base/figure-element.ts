// What scripts can do with any figure.

import { core } from "../../api/core.js";
import { attributesOf, rolesOf } from "../../api/figures.js";
import { exporter, loadFullScript } from "../../scripts/full-script.js";
import {
  type ExportFormat,
  type ExportOptions,
  isAnimation,
  type ShareOptions,
} from "../../share/formats.js";
import { embedCode, linkTo, scriptFor } from "../../share/snippets.js";
import type { Attributes, FigureHandle, Transport } from "../../wasm/compactify.js";
import { followClicker } from "./keyboard.js";
import { upgradeProperties } from "./properties.js";
import { RunningElement } from "./running-element.js";
import { loadCore } from "./start.js";

/**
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
export abstract class FigureElement<Command, View> extends RunningElement<Command, View> {
  /** Starts the figure now, in view or not, and resolves once it is drawn. */
  async whenReady(): Promise<void> {
    await this.lifecycle.whenShown();
  }

  /** The step on show, from 0. Set it to a number or to `"end"`. */
  get step(): number {
    return this.lifecycle.figure?.player()?.step ?? 0;
  }

  set step(step: number | string) {
    if (this.lifecycle.figure) this.commands.attempt((figure) => figure.go_to(`${step}`));
    else this.setAttribute("step", `${step}`);
  }

  /** The last step. It is 0 for as long as there is nothing to play. */
  get steps(): number {
    return this.lifecycle.figure?.player()?.steps ?? 0;
  }

  get playing(): boolean {
    return this.lifecycle.figure?.player()?.playing ?? false;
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
    return this.#drive("retreat");
  }

  /** @internal A clicker's key, which also goes on to the next phase. False if it has nowhere to go. */
  clicked(key: "clickOn" | "clickBack"): boolean {
    return this.#drive(key);
  }

  /** A URL of this page that opens the figure as it is now. */
  async link(options: ShareOptions = {}): Promise<string> {
    return linkTo(this, await this.#whenAtRest(), options.includeData === true);
  }

  /** The HTML that shows the figure, as it is now, in another page. */
  async embedCode(options: ShareOptions = {}): Promise<string> {
    const withData = options.includeData === true;
    const script = await scriptFor(await this.lifecycle.whenShown(), withData);
    return embedCode(await this.#whenAtRest(), script, withData);
  }

  /** The present step as `svg` or `png`, the animation as `gif` or `video`, or all as `html`. */
  async export(format: ExportFormat, options: ExportOptions = {}): Promise<Blob> {
    await this.whenReady();
    await loadFullScript();
    const exportFigure = exporter();
    const figure = await this.lifecycle.whenShown();
    if (this.commands.isReserved) throw new Error("This figure is being exported already.");
    const make = (): Promise<Blob> => exportFigure(figure, format, options);
    try {
      return await (isAnimation(format) ? this.commands.reserve(make) : make());
    } catch (error) {
      throw this.lifecycle.figure === figure
        ? error
        : new Error("The figure was removed during its export.");
    }
  }

  /** Fills the screen, or else the window, until Escape is pressed. */
  async present(): Promise<void> {
    // A browser grants the screen only in direct answer to a click.
    await Promise.all([this.screen.presenter.enter(), this.whenReady()]);
  }

  /** @internal */
  get staging(): "screen" | "slide" | undefined {
    return this.screen.presenter.fillsScreen
      ? "screen"
      : this.screen.presenter.isOn
        ? "slide"
        : undefined;
  }

  /** @internal The attributes that its author wrote, once a link has replaced them. */
  written: Attributes | undefined;

  /** @internal */
  ownAttributes(): Attributes {
    const names = attributesOf(this.tag).filter((name) => this.hasAttribute(name));
    return names.map((name) => [name, this.getAttribute(name) ?? ""]);
  }

  /** @internal Starts afresh, with each of `names` as it is in `attributes`. */
  async restart(names: readonly string[], attributes: Attributes): Promise<void> {
    this.written ??= this.ownAttributes();
    this.lifecycle.end();
    for (const name of names) this.removeAttribute(name);
    for (const [name, value] of attributes)
      if (names.includes(name)) this.setAttribute(name, value);
    this.lifecycle.begin();
    await this.whenReady();
  }

  /** @internal Rejects if the figure would refuse these. Its script may be another than the caller's. */
  async checkAttributes(attributes: Attributes): Promise<void> {
    await loadCore();
    const { needFullScript } = rolesOf(this.tag);
    if (attributes.some(([name]) => needFullScript.includes(name))) await loadFullScript();
    const trial = new (core().FigureHandle)(this.tag);
    try {
      trial.configure(attributes);
    } finally {
      trial.free();
    }
  }

  /** @internal */
  override connectedCallback(): void {
    upgradeProperties(this, this.tag);
    followClicker(this, true);
    super.connectedCallback();
  }

  /** @internal */
  override disconnectedCallback(): void {
    followClicker(this, false);
    super.disconnectedCallback();
  }

  /** During an export the player stands at the frame that is being encoded. */
  async #whenAtRest(): Promise<FigureHandle> {
    await new Promise<void>((resolve) => this.commands.whenFree(resolve));
    return this.lifecycle.whenShown();
  }

  #drive(command: Transport): boolean {
    if (this.lifecycle.figure) return this.commands.transport(command);
    // One that has yet to start has nothing to go back to.
    if (this.lifecycle.isStalled || command === "retreat" || command === "clickBack") return false;
    // A figure that cannot start shows why, and must not hold up a deck.
    this.whenReady().then(
      () => this.commands.transport(command),
      () => followClicker(this, false),
    );
    return true;
  }
}

declare global {
  /** They bubble, so any element may hear them. */
  interface HTMLElementEventMap {
    stepchange: CustomEvent<{ step: number; steps: number }>;
    refusal: CustomEvent<{ message: string }>;
  }
}
