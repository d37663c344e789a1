// For the elements that have a light script, which must not bundle `send-on.ts`.

import { offer } from "../../scripts/full-script.js";
import { sendOn as ownSendOn } from "./send-on.js";
import type { Brought } from "./source.js";

declare const IS_LIGHT: boolean;

export function sendOn(host: HTMLElement, input: Brought): Promise<boolean> | undefined {
  return IS_LIGHT ? offer()?.sendOn(host, input) : ownSendOn(host, input);
}
