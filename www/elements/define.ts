import { CompactionMapElement } from "./compaction-map/element.js";
import { HeapPageElement } from "./heap-page/element.js";
import { TidStoreElement } from "./tid-store/element.js";

declare global {
  interface HTMLElementTagNameMap {
    "pg-compaction-map": CompactionMapElement;
    "pg-heap-page": HeapPageElement;
    "pg-tid-store": TidStoreElement;
  }
}

for (const element of [HeapPageElement, TidStoreElement, CompactionMapElement]) {
  // A page may well include the script once for each figure.
  if (!customElements.get(element.tag)) customElements.define(element.tag, element);
}
