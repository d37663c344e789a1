// The attribute `for`: heap figures that name the same one all show one page, and a store gets
// its dead TIDs.

import { documentParsed } from "./base/start.js";
import type { HeapPageElement } from "./heap-page/element.js";

/** Tells the others that a figure's page, or what pruning leaves of it, has changed. Not API. */
export const EDITED = "compactify-edited";
export const PRUNED = "compactify-pruned";

/** For each figure that others name, the one among them all that changed the page last. */
export const authors = new WeakMap<HeapPageElement, HeapPageElement>();

export function named(element: HTMLElement): HeapPageElement | undefined {
  const root = element.getRootNode() as Partial<Document>;
  const page = root.getElementById?.(element.getAttribute("for") ?? "");
  return page?.localName === "pg-heap-page" ? (page as HeapPageElement) : undefined;
}

/** The figure that `for` names, started. */
export async function partnerOf(element: HTMLElement): Promise<HeapPageElement> {
  await documentParsed();
  const [page, id] = [named(element), element.getAttribute("for")];
  const fault = (cause: string): Error => new Error(`The value of "for" is wrong. ${cause}`);
  if (!page) throw fault(`No <pg-heap-page> has the id "${id}".`);
  if (element.localName === page.localName && page.hasAttribute("for")) {
    throw fault(`"${id}" has a "for" itself. Name the figure that has none.`);
  }
  await page.whenReady();
  return page;
}
