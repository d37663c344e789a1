// The Rust figure of an element, from when it nears the viewport until it leaves the document.

import { core } from "../../api/core.js";
import type { FigureTag } from "../../api/figures.js";
import { movers } from "../../scripts/full-script.js";
import { shared } from "../../scripts/shared.js";
import type { FigureHandle } from "../../wasm/compactify.js";
import { AttributeFollower, type FollowerHooks } from "./attribute-follower.js";
import { approach, checkBrowser, loadCore, turn } from "./start.js";

interface Hooks extends FollowerHooks {
  started(figure: FigureHandle): void;
  waiting(): void;
  moved(): void;
  failed(error: unknown): void;
  ended(): void;
}

const PATIENCE_MS = 1500;

/** One stay in a document. */
interface Stay {
  /** Aborts to start the figure without waiting for it to come into view. */
  hurry: AbortController;
  started: Promise<void>;
  attributes?: AttributeFollower;
  isShown?: boolean;
  isStalled?: boolean;
}

export class Lifecycle {
  readonly #host: HTMLElement;
  readonly #tag: FigureTag;
  readonly #hooks: Hooks;
  #stay: Stay | undefined;

  constructor(host: HTMLElement, tag: FigureTag, hooks: Hooks) {
    this.#host = host;
    this.#tag = tag;
    this.#hooks = hooks;
  }

  /** Once it is on show. */
  get figure(): FigureHandle | undefined {
    return this.#stay?.isShown ? this.#stay.attributes?.figure : undefined;
  }

  /** Whether what it is to show is slow to arrive. */
  get isStalled(): boolean {
    return this.#stay?.isStalled === true;
  }

  get attributes(): AttributeFollower | undefined {
    return this.#stay?.attributes;
  }

  begin(): void {
    if (this.#stay) return;
    const stay: Stay = { hurry: new AbortController(), started: Promise.resolve() };
    this.#stay = stay;
    stay.started = this.#start(stay);
    stay.started.catch(this.#hooks.failed);
  }

  end(): void {
    const stay = this.#stay;
    this.#stay = undefined;
    movers.delete(this.#move);
    stay?.hurry.abort();
    stay?.attributes?.free();
    this.#hooks.ended();
  }

  /** Starts the figure now, in view or not. */
  async whenShown(): Promise<FigureHandle> {
    const stay = this.#stay;
    if (!stay) throw new Error(`This <${this.#tag}> is not in a document.`);
    stay.hurry.abort();
    await stay.started;
    await stay.attributes?.whenLoaded();
    return this.figure ?? this.whenShown();
  }

  async #start(stay: Stay): Promise<void> {
    checkBrowser();
    // The page's first script unpacks at once. A later one must not hold that one's figures up.
    const near = approach(this.#host, stay.hurry.signal);
    if (shared("first", () => Lifecycle) !== Lifecycle) await near;
    await Promise.all([loadCore(), near]);
    await turn();
    if (stay !== this.#stay) return;
    const figure = new (core().FigureHandle)(this.#tag);
    stay.attributes = new AttributeFollower(this.#host, this.#tag, figure, this.#hooks);
    movers.add(this.#move);
    stay.attributes.loadIfDue();
    const patience = setTimeout(() => {
      stay.isStalled = true;
      if (stay === this.#stay) this.#hooks.waiting();
    }, PATIENCE_MS);
    await stay.attributes.whenLoaded();
    clearTimeout(patience);
    if (stay !== this.#stay) return;
    stay.isShown = true;
    this.#hooks.started(stay.attributes.figure);
  }

  /** Puts a figure of the full script in place of the light one's, as that stands now. */
  readonly #move = (): void => {
    const attributes = this.#stay?.attributes;
    if (!attributes) return;
    const [light, full] = [attributes.figure, new (core().FigureHandle)(this.#tag)];
    const { position = 0, speed = 1, playing = false } = light.player() ?? {};
    full.restore(light.save());
    for (const command of [{ speed }, { seek: position }]) full.drive(command);
    if (playing) full.drive("play");
    attributes.figure = full;
    light.free();
    this.#hooks.moved();
  };
}
