// The attribute `remember`: keeps a figure's work in its tab's storage, over a reload.

import { attributesOf, FIGURES, knownFigure } from "../../api/figures.js";
import type { Attributes } from "../../wasm/compactify.js";
import type { FigureElement } from "./figure-element.js";

type AnyFigure = FigureElement<unknown, unknown>;

interface Kept {
  /** What the page's author wrote. If they change it, the work no longer fits. */
  written: Attributes;
  /** A link may have set others since. */
  attributes: Attributes;
  work: unknown;
  position: number;
}

const SELECTOR = `:is(${Object.keys(FIGURES)})[remember]`;
const restored = new WeakSet<Element>();

export function keepWork(): void {
  document.addEventListener("ready", ({ target }) => {
    if (target instanceof Element && target.matches(SELECTOR)) void restore(target as AnyFigure);
  });
  for (const element of document.querySelectorAll<AnyFigure>(SELECTOR)) {
    // A light script may have started it already.
    if (element.lifecycle?.figure) void restore(element);
  }
  // A phone may drop a hidden tab without another word.
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("pagehide", saveAll);
}

function saveAll(): void {
  for (const element of document.querySelectorAll<AnyFigure>(SELECTOR)) {
    const figure = element.lifecycle?.figure;
    if (!figure || !restored.has(element)) continue;
    const kept: Kept = {
      written: element.written ?? element.ownAttributes(),
      attributes: element.ownAttributes(),
      work: figure.save(),
      position: figure.player()?.position ?? 0,
    };
    inStorage((storage) => {
      // If this is too large, an older state must not come back in its place.
      storage.removeItem(keyOf(element));
      storage.setItem(keyOf(element), JSON.stringify(kept));
    });
  }
}

async function restore(element: AnyFigure): Promise<void> {
  if (restored.has(element)) return;
  restored.add(element);
  const now = element.ownAttributes();
  const kept = inStorage(
    (storage) => JSON.parse(`${storage.getItem(keyOf(element))}`) as Kept | null,
  );
  const isSame = (a?: Attributes, b?: Attributes): boolean =>
    JSON.stringify(a) === JSON.stringify(b);
  // What the reader has done by now counts for more, and so does a link that has just been opened.
  if (element.commands.hasActed || element.written || !kept || !isSame(kept.written, now)) return;
  if (!isSame(now, kept.attributes)) {
    await element.restart(attributesOf(knownFigure(element.localName)), kept.attributes);
  }
  element.commands.attempt((figure) => {
    figure.restore(kept.work);
    if (kept.position > 0) figure.drive({ seek: kept.position });
    element.restored();
  });
}

function keyOf(element: Element): string {
  const nth = [...document.querySelectorAll(element.localName)].indexOf(element);
  return `compactify ${location.pathname} ${element.localName} ${element.id || nth}`;
}

/** The storage may be full or forbidden. The figure then works as it does without `remember`. */
function inStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
