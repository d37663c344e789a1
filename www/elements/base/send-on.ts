// Opens what the reader has brought, or else sends it to the figure that can. No figure is named
// here: each that takes a `src` is tried. A light script borrows this from the full one.

import { html, nothing, render } from "lit/html.js";
import { core } from "../../api/core.js";
import { FIGURES, type FigureTag, rolesOf } from "../../api/figures.js";
import { button } from "../../controls/fields.js";
import { ensureDefined } from "../../scripts/full-script.js";
import type { FigureElement } from "./figure-element.js";
import { type Brought, bytesOf, readFor } from "./source.js";

/** An element that does more with an input than pass its bytes on has `take`. */
type Receiver = FigureElement<unknown, unknown> & { take?(input: Brought): void };

/** To try more of an input on each figure would hold up the page. */
const SAMPLE_BYTES = 2 ** 19;
const NEWLINE = 0x0a;

/** The last input that each element was given. Reading takes a moment, in which another may come. */
const latest = new WeakMap<object, Brought>();

interface Opening {
  /** Shows a refusal. */
  refuse?(error: unknown): void;
  /** Whether the host's own refusal would help more than another figure. */
  staysHere?: boolean;
}

export async function openOwn<Command, View>(
  host: FigureElement<Command, View>,
  input: Brought,
  { refuse = host.commands.refuse, staysHere = false }: Opening = {},
): Promise<void> {
  latest.set(host, input);
  dismiss(host);
  try {
    const figure = await host.lifecycle.whenShown();
    const read = await readFor(figure, blobOf(input), {});
    if (latest.get(host) !== input) return;
    figure.open(...read);
    host.commands.attempt(() => {});
    const shown = host.shadowRoot?.querySelector<HTMLElement>("[data-opened], canvas");
    shown?.scrollIntoView({ block: "nearest" });
    shown?.focus({ preventScroll: true });
  } catch (error) {
    if (staysHere || !(await sendOn(host, input))) refuse(error);
  }
}

/** For an input that `host` has refused. Tells whether another figure has taken it. */
export async function sendOn(host: HTMLElement, input: Brought): Promise<boolean> {
  dismiss(host);
  const tag = await figureFor(input, host.localName as FigureTag);
  if (!tag) return false;
  const neighbour = onThePage(tag);
  const receiver = neighbour ?? (document.createElement(tag) as Receiver);
  if (!neighbour) receiver.setAttribute("theme", host.getAttribute("theme") ?? "auto");
  announce(host, neighbour ? undefined : receiver);
  try {
    await ensureDefined(tag);
    await receiver.whenReady();
  } catch {
    dismiss(host);
    return false;
  }
  // This takes away the host's own complaint.
  (host as Receiver).commands.attempt(() => {});
  receiver.scrollIntoView({ block: "start" });
  if (receiver.take) receiver.take(input);
  else await openOwn(receiver, input);
  return true;
}

/** The list of figures begins with the one that takes the most, so it is tried from its end. */
async function figureFor(input: Brought, own: FigureTag): Promise<FigureTag | undefined> {
  const sample = await sampleOf(blobOf(input)).catch(() => new Uint8Array());
  const others = (Object.keys(FIGURES) as FigureTag[]).reverse().filter((tag) => tag !== own);
  const tag = others.find((tag) => rolesOf(tag).sources.includes("src") && opens(tag, sample));
  // The host may have refused only the block that was asked for.
  return tag && !opens(own, sample) ? tag : undefined;
}

/** Its start: whole blocks of a binary file, or whole lines of a text. */
async function sampleOf(blob: Blob): Promise<Uint8Array> {
  const head = await bytesOf(blob.slice(0, SAMPLE_BYTES));
  const isCutText = blob.size > head.length && !head.includes(0);
  return isCutText ? head.subarray(0, head.lastIndexOf(NEWLINE) + 1) : head;
}

function opens(tag: FigureTag, sample: Uint8Array): boolean {
  const trial = new (core().FigureHandle)(tag);
  try {
    trial.open(sample, { size: sample.length });
    return true;
  } catch {
    return false;
  } finally {
    trial.free();
  }
}

/** One that can be seen, and that its author has neither cut down nor tied to another. */
function onThePage(tag: FigureTag): Receiver | undefined {
  const whole = document.querySelectorAll<Receiver>(`${tag}:not([controls], [for], [presenter])`);
  return [...whole].find((figure) => figure.checkVisibility() && !figure.closest(".reveal"));
}

/** Says below `host` where the input has gone, and shows the `guest` that was made for it. */
function announce(host: HTMLElement, guest: HTMLElement | undefined): void {
  const box = Object.assign(document.createElement("div"), { className: "sent-on" });
  box.style.cssText =
    "display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin-top: 8px";
  const where = guest ? "below" : "in the one on this page";
  render(
    html`<div class="row notice mild" .style=${"flex-wrap: nowrap"}>
        <p role="status">That input belongs in another figure, so it is open ${where}.</p>
        <span class="end">${button("Close", () => box.remove())}</span>
      </div>
      ${guest ?? nothing}`,
    box,
  );
  host.shadowRoot?.querySelector(".screen")?.append(box);
}

function dismiss(host: HTMLElement): void {
  host.shadowRoot?.querySelector(".sent-on")?.remove();
}

function blobOf(input: Brought): Blob {
  return typeof input === "string" ? new Blob([input]) : input;
}
