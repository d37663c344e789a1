import { HeapPageElement } from "./heap-page/element.js";
import { TidStoreElement } from "./tid-store/element.js";

declare global {
  interface HTMLElementTagNameMap {
    "pg-heap-page": HeapPageElement;
    "pg-tid-store": TidStoreElement;
  }
}

for (const element of [HeapPageElement, TidStoreElement]) {
  // A page may well include the script once for each figure.
  if (!customElements.get(element.tag)) customElements.define(element.tag, element);
}
