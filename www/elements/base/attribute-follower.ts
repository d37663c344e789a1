// Keeps a Rust figure in line with its element's attributes, and with what `src` or `for` names.

import type { FigureTag } from "../../api/figures.js";
import type { Attributes, FigureHandle } from "../../wasm/compactify.js";

export interface FigureClass {
  tag: FigureTag;
  styles: string;
  observedAttributes: string[];
  /** The attributes that apply to what `src` brings, and so call for bringing it afresh. */
  appliedToSource?: string[];
}

/** Puts what has been brought into the figure. It is called only if that is still wanted. */
export type Delivery = ((figure: FigureHandle) => void) | undefined;

interface Hooks {
  gather(signal: AbortSignal): Promise<Delivery>;
  /** Gives the error's message. */
  refused(error: unknown): string;
  changed(): void;
}

export class SetUp {
  readonly figure: FigureHandle;
  /** What is wrong with the attributes, if anything is. */
  fault = "";

  readonly #host: HTMLElement;
  readonly #class: FigureClass;
  readonly #hooks: Hooks;
  #attempt = new AbortController();
  #latest: Promise<void> | undefined;
  /** Until what is named has arrived, each change is worth another try. */
  #isGathered = false;

  constructor(host: HTMLElement, figure: FigureHandle, hooks: Hooks) {
    this.figure = figure;
    this.#host = host;
    this.#class = host.constructor as unknown as FigureClass;
    this.#hooks = hooks;
  }

  /** Resolves after the last try: attributes may change while something is being brought. */
  async begin(): Promise<void> {
    this.gatherIfDue();
    for (let awaited: unknown; awaited !== this.#latest; ) {
      awaited = this.#latest;
      await awaited;
    }
  }

  follow(name: string): void {
    const has = (name: string): boolean => this.#host.hasAttribute(name);
    if (name === "src" || name === "for") this.#isGathered = false;
    else if (has("src") && this.#class.appliedToSource?.includes(name)) this.#isGathered = false;
    else if (!has("src") && !has("for")) this.#isGathered = true;
    if (this.gatherIfDue()) return;
    this.#configure(true);
    this.#hooks.changed();
  }

  /** Tells whether it was due. */
  gatherIfDue(): boolean {
    if (this.#isGathered) return false;
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#latest = this.#gather(this.#attempt.signal).then(this.#hooks.changed);
    return true;
  }

  free(): void {
    this.#attempt.abort();
    this.figure.free();
  }

  /** The step comes last, since it counts in what is brought. */
  async #gather(signal: AbortSignal): Promise<void> {
    if (!this.#configure(false)) return;
    try {
      const deliver = await this.#hooks.gather(signal);
      if (signal.aborted) return;
      deliver?.(this.figure);
      this.#isGathered = true;
      this.#configure(true);
    } catch (error) {
      if (!signal.aborted) this.fault = this.#hooks.refused(error);
    }
  }

  #configure(withStep: boolean): boolean {
    const attributes: Attributes = [];
    for (const name of this.#class.observedAttributes) {
      const value = this.#host.getAttribute(name);
      if (value !== null && (withStep || name !== "step")) attributes.push([name, value]);
    }
    try {
      this.figure.configure(attributes);
      this.fault = "";
    } catch (error) {
      this.fault = this.#hooks.refused(error);
    }
    return this.fault === "";
  }
}
