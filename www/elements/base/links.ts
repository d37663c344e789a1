// Opens the figure that the address's fragment describes.

import { html, render } from "lit/html.js";
import { core } from "../../api/core.js";
import { attributesOf, type FigureTag, readLink } from "../../api/figures.js";
import { messageOf } from "../../api/message.js";
import { button } from "../../controls/fields.js";
import { sheetsWith } from "../../controls/sheets.js";
import type { Link } from "../../wasm/compactify.js";
import type { FigureElement } from "./figure-element.js";
import styles from "./links.css";
import { documentParsed, loadCore } from "./start.js";

type AnyFigure = FigureElement<unknown, unknown>;

/** An app may render its figures a moment after it has loaded us. */
const PATIENCE_MS = 1500;
/** These say how the page lays a figure out, and stay when a link takes the figure over. */
const KEPT = ["presenter", "unfold"];

let banner: HTMLElement | undefined;
let visitor: AnyFigure | undefined;

export function followLinks(): void {
  addEventListener("hashchange", ({ newURL }) => void open(newURL));
  void open(location.href);
}

async function open(url: string): Promise<void> {
  if (!new URL(url).hash.startsWith("#compactify=")) return;
  await documentParsed();
  banner?.remove();
  try {
    await loadCore();
    const link = readLink(url);
    rehearse(link);
    await show(link);
  } catch (error) {
    complain(`The link could not be opened. ${messageOf(error)}`);
  }
}

/** So that a bad link costs the reader none of their work. */
function rehearse({ figure, attributes }: Link): void {
  const trial = new (core().FigureHandle)(figure);
  try {
    trial.configure(attributes);
  } finally {
    trial.free();
  }
}

async function show({ figure: tag, nth, attributes }: Link & { figure: FigureTag }): Promise<void> {
  visitor?.remove();
  const slot = document.querySelector("[data-compactify-link]");
  const own = slot ? undefined : await ownFigure(tag, nth);
  const element = own ?? (document.createElement(tag) as AnyFigure);
  const setAttributes = (): void => {
    for (const name of attributesOf(tag)) if (!KEPT.includes(name)) element.removeAttribute(name);
    for (const [name, value] of attributes) element.setAttribute(name, value);
  };
  if (own) {
    own.restart(setAttributes);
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

function complain(message: string): void {
  const host = document.createElement("div");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = sheetsWith(styles);
  render(
    html`<div class="screen"><div class="notice" role="alert">
      <p>${message}</p>${button("Close", () => host.remove())}
    </div></div>`,
    root,
  );
  banner = host;
  document.body.append(host);
}
