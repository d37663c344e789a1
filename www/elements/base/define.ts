import type { FigureTag } from "../../api/figures.js";
import { shared } from "../../scripts/shared.js";
import { followLinks } from "./links.js";
import { reflectAttributes } from "./properties.js";

/** The first script on a page to bring an element defines it, and the first of all opens links. */
export function define(element: CustomElementConstructor & { tag: FigureTag }): void {
  if (customElements.get(element.tag)) return;
  reflectAttributes(element.prototype, element.tag);
  customElements.define(element.tag, element);
  shared("links", followLinks);
}
