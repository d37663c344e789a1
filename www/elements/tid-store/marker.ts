// The canvas of a store: turns clicks, drags and keys into commands.

import { html, type TemplateResult } from "lit/html.js";
import { cursorKeys, keys, spotOf } from "../../controls/fields.js";
import type { Spot, StoreCommand } from "../../wasm/compactify.js";

/** A pointer that has gone this far is sweeping. A finger must go sideways, or it scrolls. */
const SWEEP_FROM = 8;

export class Marker {
  readonly #send: (command: StoreCommand) => void;
  #corner: Spot | undefined;
  #swept = false;

  constructor(send: (command: StoreCommand) => void) {
    this.#send = send;
  }

  canvas(marking: boolean): TemplateResult {
    const use = (): void => this.#send("use");
    const label = `The table and its store. Arrow keys move between line pointers; Enter ${marking ? "marks one dead or alive" : "looks one up"}.`;
    return html`<canvas role="application" tabindex="0" aria-label=${label}
      @keydown=${keys({ ...cursorKeys((move) => this.#send({ move })), Enter: use, " ": use })}
      @pointerdown=${(event: PointerEvent) => this.#begin(marking ? spotOf(event, 0) : undefined)}
      @pointermove=${(event: PointerEvent) => this.#sweep(event)}
      @click=${(event: MouseEvent) => this.#swept || this.#send({ press: spotOf(event, 0) })}></canvas>`;
  }

  #begin(corner: Spot | undefined): void {
    this.#corner = corner;
    this.#swept = false;
  }

  #sweep(event: PointerEvent): void {
    if (event.buttons !== 1) this.#corner = undefined;
    if (!this.#corner) return;
    const spot = spotOf(event, 0);
    const down = event.pointerType === "mouse" ? spot.y - this.#corner.y : 0;
    this.#swept ||= Math.hypot(spot.x - this.#corner.x, down) >= SWEEP_FROM;
    if (this.#swept) this.#send({ sweep: [this.#corner, spot] });
  }
}
