import { html, type TemplateResult } from "lit/html.js";
import { spotOf } from "../../controls/fields.js";
import { caption, player } from "../../controls/player.js";
import type { LookupCommand, LookupView } from "../../wasm/compactify.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import type { Properties } from "../base/properties.js";

/**
 * The entries of a small index, each looked up in the array and in the radix tree side by side.
 *
 * @tagname pg-tid-lookup
 */
export class TidLookupElement extends FigureElement<LookupCommand, LookupView> {
  /** @internal */
  static readonly tag = "pg-tid-lookup";
  /** @internal */
  static readonly styles = "";

  /** @internal */
  protected template(view: LookupView, refusal: TemplateResult): TemplateResult {
    return html`<div class="figure">
      <canvas role="img" aria-label=${view.contents}
        @click=${(event: MouseEvent) => this.commands.send({ press: spotOf(event, 0) })}></canvas>
      ${caption(view.caption, view.player)}
      ${refusal}${player(view.player, this.commands.transport)}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-tid-lookup": TidLookupElement & Properties<"pg-tid-lookup">;
  }
}

define(TidLookupElement);
