import { html, nothing, type TemplateResult } from "lit/html.js";
import { cursorKeys, keys, menu, spotOf } from "../../controls/fields.js";
import { caption } from "../../controls/player.js";
import type { Algorithm, FigureHandle, StoryCommand, StoryView } from "../../wasm/compactify.js";
import type { ApplySource } from "../base/attribute-follower.js";
import { define } from "../base/define.js";
import { FigureElement } from "../base/figure-element.js";
import type { Properties } from "../base/properties.js";
import { fetchSource, readFor } from "../base/source.js";
import { documentParsed } from "../base/start.js";
import { revealPresent, statements } from "./statements.js";
import { stepper } from "./stepper.js";
import styles from "./styles.css";

/**
 * A recorded script of SQL, and what each statement did to the table's pages.
 *
 * @tagname pg-story
 */
export class StoryElement extends FigureElement<StoryCommand, StoryView> {
  /** @internal */
  static readonly tag = "pg-story";
  /** @internal */
  static readonly styles = styles;

  #revealed: string | undefined;

  /** @internal */
  protected override async loadSource(
    figure: FigureHandle,
    signal: AbortSignal,
  ): Promise<ApplySource> {
    if (this.hasAttribute("data")) return undefined;
    const src = this.getAttribute("src");
    const file = src === null ? await this.#inlineStory() : await fetchSource(src, signal);
    if (!file || signal.aborted) return undefined;
    const [bytes, upload] = await readFor(figure, file, { declared: true });
    return () => figure.open(bytes, upload);
  }

  async #inlineStory(): Promise<Blob | undefined> {
    await documentParsed();
    const text = this.querySelector("script")?.textContent;
    return text ? new Blob([text]) : undefined;
  }

  /** @internal */
  protected template(view: StoryView, refusal: TemplateResult): TemplateResult {
    const { send, transport } = this.commands;
    return html`<div class="figure">
      <div class=${view.statements.length > 0 ? "scene with-sql" : "scene"}>
        ${statements(view, (run) => send({ run }))}
        ${this.#canvas()}
      </div>
      <div class="captions">
        <p class="caption" aria-hidden="true">${view.longestCaption}</p>
        ${caption(view.caption, view.player)}
      </div>
      <div class="dock">${refusal}${stepper(view.player, transport)}</div>
      <div class="remarks">
        <p class="counters note" aria-live=${view.player.moving ? "off" : "polite"}>${view.note}</p>
        ${this.screen.unlessAnimating(() => settings(view, send))}
      </div>
      <ul class="unseen" aria-label="Line pointers">
        ${this.screen.unlessAnimating(() => view.items.map((item) => html`<li>${item}</li>`))}
      </ul>
    </div>`;
  }

  #canvas(): TemplateResult {
    const { send } = this.commands;
    const pressed = keys(cursorKeys((move) => send({ move })));
    // Escape goes on to the page, where it may also end a presentation.
    const keyed = (event: KeyboardEvent): void =>
      event.key === "Escape" ? send("dismiss") : pressed(event);
    const hovered = (event: PointerEvent): void => {
      if (event.pointerType === "mouse") this.commands.sendQuietly({ hover: spotOf(event, 0) });
    };
    return html`<canvas role="application" tabindex="0"
      aria-label="The page. Arrow keys move between pointers and tuples."
      @keydown=${keyed} @pointermove=${hovered} @pointerleave=${hovered}
      @click=${(event: MouseEvent) => send({ press: spotOf(event, 0) })}></canvas>`;
  }

  /** @internal */
  protected override drawn({ player, statements }: StoryView): void {
    const present = `${player.step} ${statements.some(({ showsAnswer }) => showsAnswer)}`;
    if (present !== this.#revealed) revealPresent(this.shadowRoot);
    this.#revealed = present;
  }

  /** @internal */
  protected override ended(): void {
    this.#revealed = undefined;
  }
}

function settings(view: StoryView, send: (command: StoryCommand) => void): TemplateResult {
  const choose = (algorithm: Algorithm): void => send({ algorithm });
  return html`<div class="group settings">
    ${view.blocks.length > 0 ? menu("Page", view.blocks, view.block, (block) => send({ block })) : nothing}
    ${view.algorithms.length > 0 ? menu("Algorithm", view.algorithms, view.algorithm, choose) : nothing}
  </div>`;
}

declare global {
  interface HTMLElementTagNameMap {
    "pg-story": StoryElement & Properties<"pg-story">;
  }
}

define(StoryElement);
