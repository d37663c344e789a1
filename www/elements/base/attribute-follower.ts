// Keeps a Rust figure in line with its element's attributes, and with what `src` or `for` names.

import { attributesOf, type FigureTag, rolesOf } from "../../api/figures.js";
import { isLight, loadFullScript } from "../../scripts/full-script.js";
import type { Attributes, FigureHandle } from "../../wasm/compactify.js";

/** Puts what has been loaded into the figure. It is called only if that is still wanted. */
export type ApplySource = ((figure: FigureHandle) => void) | undefined;

export interface FollowerHooks {
  loadSource(figure: FigureHandle, signal: AbortSignal): Promise<ApplySource>;
  /** Gives the error's message. */
  refused(error: unknown): string;
  changed(): void;
}

export class AttributeFollower {
  /** It is replaced when a light script switches to the full one. */
  figure: FigureHandle;
  /** What is wrong with the attributes, if anything is. */
  fault = "";

  readonly #host: HTMLElement;
  readonly #tag: FigureTag;
  readonly #hooks: FollowerHooks;
  #attempt = new AbortController();
  #latest: Promise<void> | undefined;
  /** Until what is named has arrived, each change is worth another try. */
  #isLoaded = false;

  constructor(host: HTMLElement, tag: FigureTag, figure: FigureHandle, hooks: FollowerHooks) {
    this.figure = figure;
    this.#host = host;
    this.#tag = tag;
    this.#hooks = hooks;
  }

  /** Resolves after the last try: attributes may change while something is being loaded. */
  async whenLoaded(): Promise<void> {
    for (let awaited: unknown; awaited !== this.#latest; ) {
      awaited = this.#latest;
      await awaited;
    }
  }

  follow(name: string): void {
    const { sources, appliedToSource } = rolesOf(this.#tag);
    const has = (name: string): boolean => this.#host.hasAttribute(name);
    if (sources.includes(name) || this.#unserved().length > 0) this.#isLoaded = false;
    else if (has("src") && appliedToSource.includes(name)) this.#isLoaded = false;
    else if (!sources.some(has)) {
      this.#attempt.abort();
      this.#isLoaded = true;
    }
    if (this.loadIfDue()) return;
    this.#configure();
    this.#hooks.changed();
  }

  /** Tells whether it was due. */
  loadIfDue(): boolean {
    if (this.#isLoaded) return false;
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#latest = this.#load(this.#attempt.signal).then(this.#hooks.changed);
    return true;
  }

  free(): void {
    this.#attempt.abort();
    try {
      this.figure.free();
    } catch {
      // One that has trapped counts as in use for ever.
    }
  }

  async #load(signal: AbortSignal): Promise<void> {
    try {
      const unserved = this.#unserved();
      if (unserved.length > 0) {
        await loadFullScript().catch((error: unknown) => {
          // The other attributes still hold.
          if (!signal.aborted) this.#configure(unserved);
          throw error;
        });
        if (signal.aborted) return;
      }
      // The step comes last, since it counts in what is loaded.
      if (!this.#configure(["step"])) return;
      const apply = await this.#hooks.loadSource(this.figure, signal);
      if (signal.aborted) return;
      apply?.(this.figure);
      this.#isLoaded = true;
      this.#configure();
    } catch (error) {
      if (!signal.aborted) this.fault = this.#hooks.refused(error);
    }
  }

  /** The element's attributes for which this script has no code yet. */
  #unserved(): string[] {
    const names = isLight() ? rolesOf(this.#tag).needFullScript : [];
    return names.filter((name) => this.#host.hasAttribute(name));
  }

  #configure(without: readonly string[] = []): boolean {
    const attributes: Attributes = [];
    for (const name of attributesOf(this.#tag)) {
      const value = this.#host.getAttribute(name);
      if (value !== null && !without.includes(name)) attributes.push([name, value]);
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
