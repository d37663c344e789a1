// Opens the figure that the address's fragment describes.

import { attributesOf, type FigureTag, readLink, rolesOf } from "../../api/figures.js";
import { messageOf } from "../../api/message.js";
import { button } from "../../controls/fields.js";
import { ensureDefined } from "../../scripts/full-script.js";
import { sitePage } from "../../share/snippets.js";
import type { Attributes, Link } from "../../wasm/compactify.js";
import { hideBanner, showBanner } from "./banner.js";
import type { FigureElement } from "./figure-element.js";
import { named } from "./partners.js";
import { documentParsed, loadCore } from "./start.js";

type AnyFigure = FigureElement<unknown, unknown>;

/** An app may render its figures a moment after it has loaded us. */
const PATIENCE_MS = 1500;
const SLOT = "[data-compactify-link]";

let visitor: AnyFigure | undefined;

/** The fragment of the link that was opened last in this tab. */
let opened: string | undefined;

export function followLinks(): void {
  addEventListener("hashchange", ({ newURL }) => void open(newURL));
  // A deck may have put its own fragment in place of the one that the reader came with.
  const [navigation] = performance.getEntriesByType("navigation");
  void open(isLink(location.href) ? location.href : (navigation?.name ?? location.href));
}

const isLink = (url: string): boolean => url.includes("#compactify=");

async function open(url: string): Promise<void> {
  if (!isLink(url)) return;
  await documentParsed();
  if (isRevisit(new URL(url).hash)) return;
  hideBanner();
  try {
    await loadCore();
    const link = readLink(url);
    const workbench = !document.querySelector(link.figure) && sitePage("workbench");
    if (workbench) return location.replace(workbench + new URL(url).hash);
    await ensureDefined(link.figure);
    // So that a bad link costs the reader none of their work.
    await (document.createElement(link.figure) as AnyFigure).checkAttributes(link.attributes);
    await show(link);
  } catch (error) {
    showBanner(`The link could not be opened. ${messageOf(error)}`);
  }
}

/** Back and Reload return to a link that is open already, and must not undo the work since. */
function isRevisit(hash: string): boolean {
  const remembers = document.querySelector("[remember]") !== null && !document.querySelector(SLOT);
  const isKnown = history.state?.compactify === hash && (opened ? opened === hash : remembers);
  opened = hash;
  // The state of an app's router is none of our business.
  if (!history.state && location.hash === hash) history.replaceState({ compactify: hash }, "");
  return isKnown;
}

async function show({ figure: tag, nth, attributes }: Link & { figure: FigureTag }): Promise<void> {
  visitor?.remove();
  const slot = document.querySelector(SLOT);
  const own = slot ? undefined : await ownFigure(tag, nth);
  if (own) return showIn(own, tag, attributes);
  const element = document.createElement(tag) as AnyFigure;
  for (const [name, value] of attributes) element.setAttribute(name, value);
  visitor = element;
  if (slot) return slot.replaceChildren(element);
  document.body.append(element);
  await element.present();
}

async function showIn(own: AnyFigure, tag: FigureTag, attributes: Attributes): Promise<void> {
  const { layout, shared } = rolesOf(tag);
  const names = attributesOf(tag).filter((name) => !layout.includes(name));
  const hub = named(own, tag) as AnyFigure | undefined;
  if (hub) {
    // The figures that share a page all get the link's. A second pass depends on the algorithm.
    await replace(
      hub,
      [...shared, "algorithm", "step"],
      attributes.filter(([name]) => name !== "step"),
    );
    await replace(
      own,
      names.filter((name) => name !== "for"),
      attributes.filter(([name]) => !shared.includes(name)),
    );
  } else {
    await replace(own, names, attributes);
  }
  own.scrollIntoView();
}

/** Restarts `element` with those of `attributes` that have one of `names`. Its work stays within reach. */
async function replace(
  element: AnyFigure,
  names: readonly string[],
  attributes: Attributes,
): Promise<void> {
  const work = element.commands.hasActed ? element.lifecycle.figure?.save() : undefined;
  const before = element.ownAttributes();
  await element.restart(names, attributes);
  if (!work) return;
  const goBack = async (): Promise<void> => {
    hideBanner();
    await element.restart(names, before);
    element.commands.attempt((figure) => figure.restore(work));
  };
  element.commands.attempt((figure) => {
    if (!figure.succeed(work))
      showBanner("The link has replaced your work.", button("Bring it back", goBack));
  });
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
