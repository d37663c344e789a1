// Heap figures whose `for` names the same one all show one page.

import type { FigureHandle } from "../../wasm/compactify.js";
import type { ApplySource } from "../base/attribute-follower.js";
import type { FigureElement } from "../base/figure-element.js";
import { EDITED, named, PartnerListener, partnerOf } from "../base/partners.js";

type Member = FigureElement<never, unknown>;

/** A drag edits the page many times a second. The figures that share it need only the result. */
const SETTLING_MS = 100;

/** For each figure that others name, the one among them all that changed the page last. */
const authors = new WeakMap<Member, Member>();

export class SharedPage {
  readonly listener = new PartnerListener(EDITED, (event) => this.#editedBy(event.target));

  readonly #host: Member;
  /** The count of the host's edits that the others have been told of. */
  #edits: number | undefined;
  #adopting: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Member) {
    this.#host = host;
  }

  async join(): Promise<ApplySource> {
    await partnerOf(this.#host, this.#host.localName);
    this.#edits = undefined;
    return this.#adopt;
  }

  /** Due after each drawing. A figure that has only just joined has nothing to tell. */
  announce(edits: number): void {
    const known = this.#edits ?? (this.#host.hasAttribute("for") ? edits : undefined);
    this.#edits = edits;
    if (edits === known) return;
    authors.set(this.#hub(), this.#host);
    this.#host.dispatchEvent(new Event(EDITED, { bubbles: true }));
  }

  /** The figure that the others name has the last word on what an earlier visit left. */
  rejoin(): void {
    if (!this.#host.hasAttribute("for") || !this.#host.lifecycle.figure) return;
    this.#edits = undefined;
    this.#adopt(this.#host.lifecycle.figure);
  }

  reset(): void {
    clearTimeout(this.#adopting);
    this.#edits = undefined;
  }

  #hub(): Member {
    return named(this.#host, this.#host.localName) ?? this.#host;
  }

  readonly #adopt = (figure: FigureHandle): void => {
    const source = authors.get(this.#hub())?.lifecycle.figure ?? this.#hub().lifecycle.figure;
    if (!source || source === figure) return;
    figure.adopt(source);
    // Going to its own step may have ended a pass, which is nothing to tell the others.
    this.#edits = figure.view().edits;
  };

  #editedBy(author: EventTarget | null): void {
    const { lifecycle, commands } = this.#host;
    if (author !== authors.get(this.#hub())) return;
    clearTimeout(this.#adopting);
    if (author === this.#host || !lifecycle.figure) return;
    if (this.#host.hasAttribute("for") && lifecycle.attributes?.loadIfDue()) return;
    this.#adopting = setTimeout(() => commands.attempt(this.#adopt), SETTLING_MS);
  }
}
