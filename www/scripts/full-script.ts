// A light script has one figure, without what is heavy and seldom used. On the first need it loads
// the full script, and from then on runs on that one's WebAssembly.

import { type Core, core, switchCore } from "../api/core.js";
import { messageOf } from "../api/message.js";
import { exportFigure } from "../share/export.js";
import { FULL_SCRIPT, loader } from "./loader.js";
import { shared } from "./shared.js";

/** Put in by the build. An element can run only on the WebAssembly that it was built with. */
declare const BUILD_ID: string;

/** Likewise. It is true of a script that times nothing, and so can leave its exports out. */
declare const IS_LIGHT: boolean;

/** What the full script lends to the light ones. */
interface Offer {
  loadCore(): Promise<Core>;
  exportFigure: typeof exportFigure;
  sendOn(host: HTMLElement, input: File | string): Promise<boolean>;
  heapParts: typeof import("../elements/heap-page/full-parts.js");
}

const offers = shared("offers", () => new Map<string, Offer>());

/** Each is called right after the switch, to move its figure. */
export const movers = new Set<() => void>();

export function offerToLightScripts(offer: Offer): void {
  if (!offers.has(BUILD_ID)) offers.set(BUILD_ID, offer);
}

export function isLight(): boolean {
  return core().is_light();
}

export async function loadFullScript(): Promise<void> {
  if (!isLight()) return;
  if (!offers.has(BUILD_ID)) await loader.runFullScript();
  const full = await offers.get(BUILD_ID)?.loadCore();
  if (!full) throw new Error(`This needs ${FULL_SCRIPT} of the same release.`);
  if (!isLight()) return;
  switchCore(full);
  for (const move of movers) move();
}

/** For a light script. There is none before `loadFullScript`. */
export function offer(): Offer | undefined {
  return offers.get(BUILD_ID);
}

/** Due after `loadFullScript`. */
export function exporter(): typeof exportFigure {
  return IS_LIGHT ? (offer() as Offer).exportFigure : exportFigure;
}

/** Whether `require_full` in the Rust refused. */
export function needsFullScript(refusal: unknown): boolean {
  return isLight() && messageOf(refusal).endsWith(`This needs ${FULL_SCRIPT}.`);
}

/** Loads the full script for an element that no script on the page has defined. */
export async function ensureDefined(tag: string): Promise<void> {
  if (!customElements.get(tag)) await loader.runFullScript();
}
