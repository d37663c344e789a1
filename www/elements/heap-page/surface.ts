// The canvas of a lane: turns the mouse, fingers and keys into commands.

import { html, type TemplateResult } from "lit/html.js";
import { cursorKeys, keys, spotOf } from "../../controls/fields.js";
import type { HeapCommand, Spot } from "../../wasm/compactify.js";

/** How far a finger goes sideways before it counts as a stroke. */
const SLOP = 16;

export class Surface {
  readonly #send: (command: HeapCommand) => void;
  readonly #hover: (spot: Spot) => void;
  /** A finger that may yet turn out to be scrolling the page, and so has deleted nothing. */
  #undecided: Spot | undefined;
  #dragging = false;

  constructor(send: (command: HeapCommand) => void, hover: (spot: Spot) => void) {
    this.#send = send;
    this.#hover = hover;
  }

  canvas(pane: number): TemplateResult {
    const send = this.#send;
    const pressed = keys({
      ...cursorKeys((move) => send({ move })),
      Enter: () => send({ use: undefined }),
      " ": () => send({ use: undefined }),
      Delete: () => send({ use: "delete" }),
      Backspace: () => send({ use: "delete" }),
      "Mod+z": () => send("undo"),
    });
    // Escape goes on to the page, where it may also end a presentation.
    const keyed = (event: KeyboardEvent): void =>
      event.key === "Escape" ? send("dismiss") : pressed(event);
    // The keyboard's cursor lives in the first lane.
    return html`<canvas data-pane=${pane} role=${pane === 0 ? "application" : "img"} tabindex=${pane === 0 ? 0 : -1}
      aria-label="The heap page. Arrow keys move between tuples and pointers; Delete deletes."
      @keydown=${keyed}
      @pointerdown=${(event: PointerEvent) => this.#down(event, spotOf(event, pane))}
      @pointermove=${(event: PointerEvent) => this.#move(spotOf(event, pane))}
      @pointerup=${() => this.#up(true)}
      @pointercancel=${() => this.#up(false)}></canvas>`;
  }

  #down(event: PointerEvent, spot: Spot): void {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") this.#undecided = spot;
    else this.#press(spot);
  }

  #move(spot: Spot): void {
    if (this.#undecided) {
      const [across, down] = [spot.x - this.#undecided.x, spot.y - this.#undecided.y].map(
        Math.abs,
      ) as [number, number];
      // A thumb scrolls at a slant.
      if (down > SLOP / 2 && down > across / 3) this.#undecided = undefined;
      if (!this.#undecided || across < SLOP) return;
      this.#press(this.#undecided);
    }
    if (this.#dragging) this.#send({ drag: spot });
    else this.#hover(spot);
  }

  #up(lifted: boolean): void {
    if (lifted && this.#undecided) this.#press(this.#undecided);
    this.#undecided = undefined;
    this.#dragging = false;
  }

  #press(spot: Spot): void {
    this.#undecided = undefined;
    this.#dragging = true;
    this.#send({ press: spot });
  }
}
