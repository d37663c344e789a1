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

/** Throws a message for the reader. */
export function checkBrowser(): void {
  const [missing] = FEATURES.find(([, isPresent]) => !isPresent()) ?? [];
  if (missing) {
    throw new Error(
      `This figure needs ${missing}, which this browser lacks. It runs in Chrome 123, Firefox 125, Safari 17.5 and later.`,
    );
  }
}

/** Rejects with a message for the reader. */
export async function loadCore(): Promise<void> {
  checkBrowser();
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

/** Resolves once the page's own scripts have run, the deferred ones too. */
export function documentParsed(): Promise<unknown> {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // While deferred scripts run, the state is "interactive" already.
  if (document.readyState === "complete" || navigation?.domContentLoadedEventStart) {
    return Promise.resolve();
  }
  return new Promise((resolve) => {
    for (const type of ["DOMContentLoaded", "load"])
      addEventListener(type, resolve, { once: true });
  });
}
