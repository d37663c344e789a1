// The attribute `for`, by which a figure works on the page of another.

import { ensureDefined } from "../../scripts/full-script.js";
import type { PrunedPage } from "../../wasm/compactify.js";
import type { FigureElement } from "./figure-element.js";
import { documentParsed } from "./start.js";

/** The events by which such figures keep in step. They are no API. */
export const EDITED = "compactify-edited";
export const PRUNED = "compactify-pruned";

/** What `for` may name. It may come from another script than the figure that names it. */
export interface PageOwner extends FigureElement<"secondPass", unknown> {
  /** What the first pass leaves of its page. */
  readonly pruned: PrunedPage | undefined;
  /** Numbers the report on its page's table, once there is one. */
  readonly edition: number | undefined;
}

export function named(element: HTMLElement, tag: string): PageOwner | undefined {
  const root = element.getRootNode() as Partial<Document>;
  const owner = root.getElementById?.(element.getAttribute("for") ?? "");
  return owner?.localName === tag ? (owner as PageOwner) : undefined;
}

/** The `tag` that `for` names, started. */
export async function partnerOf(element: HTMLElement, tag: string): Promise<PageOwner> {
  await documentParsed();
  const [owner, id] = [named(element, tag), element.getAttribute("for")];
  const fault = (cause: string): Error => new Error(`The value of "for" is wrong. ${cause}`);
  if (!owner) throw fault(`No <${tag}> has the id "${id}".`);
  if (element.localName === tag && owner.hasAttribute("for")) {
    throw fault(`"${id}" has a "for" itself. Name the figure that has none.`);
  }
  await ensureDefined(tag);
  await owner.whenReady();
  return owner;
}

/** Hears one of those events from the figures around an element. */
export class PartnerListener {
  readonly #type: string;
  readonly #listener: (event: Event) => void;
  #root: Node | undefined;

  constructor(type: string, listener: (event: Event) => void) {
    this.#type = type;
    this.#listener = listener;
  }

  /** Due whenever `element` enters or leaves a document. */
  follow(element: HTMLElement): void {
    this.#root?.removeEventListener(this.#type, this.#listener);
    this.#root = element.isConnected ? element.getRootNode() : undefined;
    this.#root?.addEventListener(this.#type, this.#listener);
  }
}
