import { offer } from "../../scripts/full-script.js";
import * as ownParts from "./full-parts.js";

declare const IS_LIGHT: boolean;

/** A light script has none before `loadFullScript`. */
export function fullParts(): typeof ownParts | undefined {
  return IS_LIGHT ? offer()?.heapParts : ownParts;
}
