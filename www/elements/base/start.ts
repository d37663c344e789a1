// When a figure may start: the browser can run it, it is near the viewport, and its turn has come.

import { init } from "../../api/core.js";
import { messageOf } from "../../api/message.js";

const NEAR = "300px";
const FEATURES: [string, () => boolean][] = [
  ["WebAssembly", () => typeof WebAssembly === "object"],
  ["IntersectionObserver", () => typeof IntersectionObserver === "function"],
  ["ResizeObserver", () => typeof ResizeObserver === "function"],
  ["adopted style sheets", () => "adoptedStyleSheets" in document],
  ["the CSS function light-dark()", () => CSS.supports("color", "light-dark(red, red)")],
];

let queue: Promise<unknown> | undefined;

/** Rejects with a message for the reader. */
export async function loadCore(): Promise<void> {
  const [missing] = FEATURES.find(([, isPresent]) => !isPresent()) ?? [];
  if (missing) {
    throw new Error(
      `This figure needs ${missing}, which this browser lacks. It runs in Chrome 123, Firefox 120, Safari 17.5 and later.`,
    );
  }
  await init().catch((error: unknown) => {
    throw new Error(
      `This figure could not start. It needs WebAssembly with SIMD, and a content security policy must allow 'wasm-unsafe-eval'. The browser says: ${messageOf(error)}`,
    );
  });
}

/** Resolves when `element` comes near the viewport, or when `signal` says not to wait. */
export function approach(element: Element, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const stop = (): void => {
      observer.disconnect();
      resolve();
    };
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && stop(),
      { rootMargin: NEAR },
    );
    observer.observe(element);
    signal.addEventListener("abort", stop);
  });
}

/** Lets figures start one to a task, so that the first is on screen before the rest are made. */
export function turn(): Promise<unknown> {
  queue = queue?.then(() => new Promise((resolve) => setTimeout(resolve))) ?? Promise.resolve();
  return queue;
}

export function documentParsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => addEventListener("DOMContentLoaded", resolve, { once: true }));
}
