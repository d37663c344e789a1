import { followLinks } from "./base/links.js";
import { type Properties, reflectAttributes } from "./base/properties.js";
import { CatalogScanElement } from "./catalog-scan/element.js";
import { CompactionMapElement } from "./compaction-map/element.js";
import { HeapPageElement } from "./heap-page/element.js";
import { StoreRaceElement } from "./store-race/element.js";
import { TidStoreElement } from "./tid-store/element.js";
import { VacuumElement } from "./vacuum/element.js";

declare global {
  interface HTMLElementTagNameMap {
    "pg-catalog-scan": CatalogScanElement & Properties<"pg-catalog-scan">;
    "pg-compaction-map": CompactionMapElement & Properties<"pg-compaction-map">;
    "pg-heap-page": HeapPageElement & Properties<"pg-heap-page">;
    "pg-store-race": StoreRaceElement & Properties<"pg-store-race">;
    "pg-tid-store": TidStoreElement & Properties<"pg-tid-store">;
    "pg-vacuum": VacuumElement & Properties<"pg-vacuum">;
  }
}

const ELEMENTS = [
  HeapPageElement,
  TidStoreElement,
  CompactionMapElement,
  StoreRaceElement,
  VacuumElement,
  CatalogScanElement,
];

// A page may well include the script once for each figure.
if (!customElements.get(HeapPageElement.tag)) {
  for (const element of ELEMENTS) {
    reflectAttributes(element.prototype, element.tag);
    customElements.define(element.tag, element);
  }
  followLinks();
}
