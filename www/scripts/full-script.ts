// A light script has one figure. For all else it turns to the full script, and loads that if need be.

import type { WorkerKit } from "../worker/messages.js";
import { FULL_SCRIPT, loader } from "./loader.js";
import { shared } from "./shared.js";

/** What the full script does for light ones. */
export interface Services {
  init(): Promise<void>;
  answer(method: string, args: unknown, input: Uint8Array): unknown;
  workerKit(): WorkerKit;
}

/** Put in by the build. */
declare const IS_LIGHT: boolean;

const offer = shared("services", (): { services?: Services } => ({}));
let ready: Services | undefined;
let wasMissed = false;

export function offerServices(services: Services): void {
  offer.services ??= services;
}

/** Whether this script has all the code at hand, its own or the full script's. */
export function hasFullScript(): boolean {
  return !IS_LIGHT || ready !== undefined;
}

export async function loadFullScript(): Promise<void> {
  if (!offer.services) await loader.runFullScript();
  if (!offer.services) throw new Error(`This needs a later release of ${FULL_SCRIPT}.`);
  await offer.services.init();
  ready = offer.services;
}

/** Loads the full script for an element that no script on the page has defined. */
export async function ensureDefined(tag: string): Promise<void> {
  if (!customElements.get(tag)) await loader.runFullScript();
}

export function services(): Services {
  if (ready) return ready;
  wasMissed = true;
  throw new Error(`This needs ${FULL_SCRIPT}.`);
}

/** Called by the light script's Rust, which cannot wait. */
export function askFullScript(method: string, args: unknown, input: Uint8Array): unknown {
  return services().answer(method, args, input);
}

/**
 * Due after a refusal. If that was only for want of the full script, this loads it: a refusal
 * changes nothing, so the caller can then try again.
 */
export function loadIfMissed(): Promise<void> | undefined {
  const isDue = wasMissed;
  wasMissed = false;
  return isDue ? loadFullScript() : undefined;
}

export async function withFullScriptIfMissed<Result>(action: () => Result): Promise<Result> {
  try {
    return action();
  } catch (error) {
    await (loadIfMissed() ?? Promise.reject(error));
    return action();
  }
}
