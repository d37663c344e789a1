// A figure as a link or as HTML, from where it stands in its page.

import type { FigureHandle } from "../wasm/compactify.js";
import { extras } from "./extras.js";

export function linkTo(element: HTMLElement, figure: FigureHandle, withData: boolean): string {
  const nth = [...document.querySelectorAll(element.localName)].indexOf(element);
  return location.href.replace(/#.*/s, "") + figure.fragment(Math.max(nth, 0), withData);
}

export function embedCode(figure: FigureHandle, withData: boolean): string {
  return figure.embed_code(extras.scriptUrl ?? "compactify.js", withData);
}

/** Whether readers elsewhere could load the script from where the embed code says. */
export function isScriptPublic(): boolean {
  return /^https?:\/\/(?!localhost|127\.|\[::1\])/.test(extras.scriptUrl ?? "");
}

/** A site that has a copy of embed.html says where. */
export function embedPage(): string | undefined {
  return document.querySelector<HTMLLinkElement>('link[rel="compactify-embed"]')?.href;
}
