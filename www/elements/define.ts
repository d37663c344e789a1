import { CatalogScanElement } from "./catalog-scan/element.js";
import { CompactionMapElement } from "./compaction-map/element.js";
import { HeapPageElement } from "./heap-page/element.js";
import { StoreRaceElement } from "./store-race/element.js";
import { TidStoreElement } from "./tid-store/element.js";
import { VacuumElement } from "./vacuum/element.js";

declare global {
  interface HTMLElementTagNameMap {
    "pg-catalog-scan": CatalogScanElement;
    "pg-compaction-map": CompactionMapElement;
    "pg-heap-page": HeapPageElement;
    "pg-store-race": StoreRaceElement;
    "pg-vacuum": VacuumElement;
    "pg-tid-store": TidStoreElement;
  }
}

for (const element of [
  HeapPageElement,
  TidStoreElement,
  CompactionMapElement,
  StoreRaceElement,
  VacuumElement,
  CatalogScanElement,
]) {
  // A page may well include the script once for each figure.
  if (!customElements.get(element.tag)) customElements.define(element.tag, element);
}
