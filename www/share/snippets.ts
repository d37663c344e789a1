// A figure as a link or as HTML, from where it stands in its page.

import { html } from "lit/html.js";
import { knownFigure, rolesOf } from "../api/figures.js";
import { FULL_SCRIPT, loader } from "../scripts/loader.js";
import type { FigureHandle } from "../wasm/compactify.js";
import { LIGHT_SCRIPTS } from "../wasm/declarations.js";

export function linkTo(element: HTMLElement, figure: FigureHandle, withData: boolean): string {
  const nth = [...document.querySelectorAll(element.localName)].indexOf(element);
  return location.href.replace(/#.*/s, "") + figure.fragment(Math.max(nth, 0), withData);
}

/** The file name of the lightest script that shows the figure as it is, and is to be had. */
export async function scriptFor(figure: FigureHandle, withData: boolean): Promise<string> {
  const tag = knownFigure(figure.tag());
  const light = LIGHT_SCRIPTS[tag];
  const names = figure.attribute_names(withData);
  if (!light || rolesOf(tag).needFullScript.some((name) => names.includes(name)))
    return FULL_SCRIPT;
  // A site may have a copy of the full script alone.
  return (await loader.has(light)) ? light : FULL_SCRIPT;
}

export function embedCode(figure: FigureHandle, script: string, withData: boolean): string {
  return figure.embed_code(loader.urlOf(script) ?? script, withData);
}

/** Whether readers elsewhere could load the script from where the embed code says. */
export function isScriptPublic(script: string): boolean {
  return /^https?:\/\/(?!localhost|127\.|\[::1\])/.test(loader.urlOf(script) ?? "");
}

/** A site that has a copy of embed.html, or a workbench, says where. */
export function sitePage(role: "embed" | "workbench"): string | undefined {
  return document.querySelector<HTMLLinkElement>(`link[rel="compactify-${role}"]`)?.href;
}

/** The part `workbench`: opens the figure as it is, with every control, on the page that the site names. */
export function workbenchLink(figure: FigureHandle): unknown {
  const page = sitePage("workbench");
  const aim = (event: Event): void => {
    (event.currentTarget as HTMLAnchorElement).href = page + figure.whole_fragment();
  };
  return (
    page &&
    html`<a class="workbench" href=${page} @pointerdown=${aim} @click=${aim}>Open in the workbench</a>`
  );
}
