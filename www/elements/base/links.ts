// Opens the figure that the address's fragment describes.

import { attributesOf, type FigureTag, readLink, rolesOf } from "../../api/figures.js";
import { messageOf } from "../../api/message.js";
import { ensureDefined } from "../../scripts/full-script.js";
import type { Link } from "../../wasm/compactify.js";
import { hideBanner, showBanner } from "./banner.js";
import type { FigureElement } from "./figure-element.js";
import { documentParsed, loadCore } from "./start.js";

type AnyFigure = FigureElement<unknown, unknown>;

/** An app may render its figures a moment after it has loaded us. */
const PATIENCE_MS = 1500;

let visitor: AnyFigure | undefined;

export function followLinks(): void {
  addEventListener("hashchange", ({ newURL }) => void open(newURL));
  void open(location.href);
}

async function open(url: string): Promise<void> {
  if (!new URL(url).hash.startsWith("#compactify=")) return;
  await documentParsed();
  hideBanner();
  try {
    await loadCore();
    const link = readLink(url);
    await ensureDefined(link.figure);
    // So that a bad link costs the reader none of their work.
    await (document.createElement(link.figure) as AnyFigure).checkAttributes(link.attributes);
    await show(link);
  } catch (error) {
    showBanner(`The link could not be opened. ${messageOf(error)}`);
  }
}

/** So that a bad link costs the reader none of their work. */

async function show({ figure: tag, nth, attributes }: Link & { figure: FigureTag }): Promise<void> {
  visitor?.remove();
  const slot = document.querySelector("[data-compactify-link]");
  const own = slot ? undefined : await ownFigure(tag, nth);
  const element = own ?? (document.createElement(tag) as AnyFigure);
  const setAttributes = (): void => {
    const { layout } = rolesOf(tag);
    for (const name of attributesOf(tag)) if (!layout.includes(name)) element.removeAttribute(name);
    for (const [name, value] of attributes) element.setAttribute(name, value);
  };
  if (own) {
    own.lifecycle.end();
    setAttributes();
    own.lifecycle.begin();
    await own.whenReady();
    return own.scrollIntoView();
  }
  setAttributes();
  visitor = element;
  if (slot) return slot.replaceChildren(element);
  document.body.append(element);
  await element.present();
}

/** The page's own figure of that kind, unless it is on a slide that is not showing. */
async function ownFigure(tag: FigureTag, nth: number): Promise<AnyFigure | undefined> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!document.querySelector(tag) && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const all = document.querySelectorAll<AnyFigure>(tag);
  const figure = all[nth] ?? all[0];
  return figure?.checkVisibility() && !figure.closest(".reveal") ? figure : undefined;
}
