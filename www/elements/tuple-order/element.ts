import { html, type TemplateResult } from "lit/html.js";
import { button, checkbox, spotOf } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import type { OrderCommand, OrderView } from "../../wasm/compactify.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import type { Properties } from "../base/properties.js";
import styles from "./styles.css";

/**
 * Six tuples close up, which the reader moves in an order of their choice.
 *
 * @tagname pg-tuple-order
 */
export class TupleOrderElement extends FigureElement<OrderCommand, OrderView> {
  /** @internal */
  static readonly tag = "pg-tuple-order";
  /** @internal */
  static readonly styles = styles;

  /** @internal */
  protected template(view: OrderView, refusal: TemplateResult): TemplateResult {
    const { send, transport } = this.commands;
    return html`<div class="figure">
      <canvas role="img" aria-label=${view.places}
        @click=${(event: MouseEvent) => send({ press: spotOf(event, 0) })}></canvas>
      ${caption(view.caption, view.player)}
      <div class="row settings lesser">
        <div class="group" role="group" aria-label="Move next">
          ${view.rows.map(([name, canMove], index) => button(name, () => send({ move: index + 1 }), canMove))}
        </div>
        <div class="group end">
          ${checkbox("With a buffer", view.hasBuffer, (buffer) => send({ buffer }))}
          ${button("Start again", () => send("reset"))}
        </div>
      </div>
      ${refusal}${player(view.player, transport)}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-tuple-order": TupleOrderElement & Properties<"pg-tuple-order">;
  }
}

define(TupleOrderElement);
