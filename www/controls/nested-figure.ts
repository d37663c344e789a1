import { html, nothing } from "lit/html.js";
import type { TidStoreElement } from "../elements/tid-store/element.js";
import type { Opened } from "../wasm/compactify.js";
import { button } from "./fields.js";

/** Part of a figure, opened below it in a figure of its own. */
export class NestedFigure {
  readonly #host: HTMLElement;
  readonly #close: () => void;
  #shown: { element: HTMLElement; key: string } | undefined;

  constructor(host: HTMLElement, close: () => void) {
    this.#host = host;
    this.#close = close;
  }

  template(opened: Opened | null): unknown {
    if (!opened) {
      this.#shown = undefined;
      return nothing;
    }
    const key = JSON.stringify(opened);
    if (this.#shown?.key !== key) this.#shown = { element: create(opened), key };
    const { element } = this.#shown;
    const theme = this.#host.getAttribute("theme") ?? "auto";
    if (element.getAttribute("theme") !== theme) element.setAttribute("theme", theme);
    return html`<div class="row opened">
        <strong>${opened.title}</strong>
        <span class="end">${button("Close", this.#close)}</span>
      </div>
      ${element}`;
  }
}

function create({ tag, attributes, batch }: Opened): HTMLElement {
  const element = document.createElement(tag);
  for (const { name, value } of attributes) element.setAttribute(name, value);
  element.addEventListener("ready", () => {
    if (batch) (element as TidStoreElement).send({ batch });
    element.previousElementSibling?.scrollIntoView({ block: "nearest" });
  });
  return element;
}
