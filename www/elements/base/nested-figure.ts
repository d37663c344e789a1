import { html, nothing } from "lit/html.js";
import { messageOf } from "../../api/message.js";
import { button } from "../../controls/fields.js";
import { ensureDefined } from "../../scripts/full-script.js";
import type { Nested } from "../../wasm/compactify.js";
import type { FigureElement } from "./figure-element.js";

/** Part of a figure, opened below it in a figure of its own. */
export class NestedFigure {
  readonly #host: HTMLElement;
  readonly #close: () => void;
  #opener: HTMLElement | null = null;
  #shown: { element: HTMLElement; key: string } | undefined;

  constructor(host: HTMLElement, close: () => void) {
    this.#host = host;
    this.#close = close;
  }

  template(opened: Nested | null): unknown {
    if (!opened) {
      // The button that closed it is about to go.
      if (this.#shown) this.#opener?.focus();
      this.#shown = undefined;
      return nothing;
    }
    const key = JSON.stringify(opened);
    if (this.#shown?.key !== key) {
      const root = this.#host.shadowRoot;
      this.#opener = (root?.activeElement ??
        root?.querySelector("canvas[tabindex], button")) as HTMLElement | null;
      this.#shown = { element: create(opened), key };
    }
    const { element } = this.#shown;
    const theme = this.#host.getAttribute("theme") ?? "auto";
    if (element.getAttribute("theme") !== theme) element.setAttribute("theme", theme);
    return html`<div class="row opened">
        <strong>${opened.title}</strong>
        <span class="end">${button("Close", this.#close)}</span>
      </div>
      <div class="nested">${element}</div>`;
  }
}

function create({ tag, attributes }: Nested): HTMLElement {
  const element = document.createElement(tag) as FigureElement<unknown, unknown>;
  for (const { name, value } of attributes) element.setAttribute(name, value);
  element.addEventListener("ready", () => {
    const heading = element.parentElement?.previousElementSibling;
    heading?.scrollIntoView();
    heading?.querySelector("button")?.focus({ preventScroll: true });
  });
  // It was asked for, though it may lie out of view.
  ensureDefined(tag).then(
    () => element.whenReady().catch(() => {}),
    (error: unknown) => element.append(messageOf(error)),
  );
  return element;
}
