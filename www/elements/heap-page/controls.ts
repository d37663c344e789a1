// The toolbar above the page, and the drawers below it.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { button, checkbox, menu, numberField, segments, submitted } from "../../controls/fields.js";
import type { Algorithm, HeapCommand, HeapView, Preset, Tool } from "../../wasm/compactify.js";
import { fullParts } from "./borrowed.js";

export type Send = (command: HeapCommand) => void;

const TOOLS: { value: Tool; label: string }[] = [
  { value: "delete", label: "Delete" },
  { value: "hot-update", label: "HOT update" },
  { value: "update", label: "Non-HOT update" },
  { value: "inspect", label: "Inspect" },
];

export function toolbar(view: HeapView, send: Send): TemplateResult {
  const sound = view.problems.length === 0;
  return html`<div class="row settings">
    ${menu("Page", view.pages, view.page, (preset: Preset) => send({ preset }))}
    <div class="group" role="group" aria-label="Delete">
      <span class="lead">Click tuples to ${view.tool === "hot-update" ? "update" : view.tool} them, or delete</span>
      ${button("20% at random", () => send({ delete: "20%" }), sound)}
      ${button("every third", () => send({ delete: "every 3" }), sound)}
      ${button("the tail", () => send({ delete: "tail 25%" }), sound)}
    </div>
    <div class="group end">
      ${view.closeUp === null ? nothing : checkbox("Close up", view.closeUp, (closeUp) => send({ closeUp }))}
      ${checkbox("Compare", view.lanes.length > 1, (compare) => send({ compare }))}
      ${view.races === null ? nothing : checkbox("By the clock", view.races, (race) => send({ race }))}
      ${remeasure(view, send)}
      ${button("Undo", () => send("undo"), view.canUndo)}
      ${button("Reset", () => send("reset"))}
    </div>
  </div>`;
}

function remeasure({ recorded, timing }: HeapView, send: Send): unknown {
  const label = timing ? "Measuring…" : "Measure here";
  return (
    recorded &&
    html`${button(label, () => send("measure"), !timing)}<span class="hint">${recorded}</span>`
  );
}

/** All that the part `choice` offers. */
export function choice(view: HeapView, send: Send): TemplateResult {
  const two = [
    { value: "sort", label: "Sort" },
    { value: "copy-buffer", label: "Buffer" },
  ];
  const choose = (algorithm: Algorithm): void => send({ algorithm });
  return html`<div class="row lesser">
    ${view.lanes.length > 1 ? nothing : segments("Algorithm", two, `${view.lanes[0]?.algorithm}`, choose)}
    ${remeasure(view, send)}
    ${view.races ? nothing : button("Undo", () => send("undo"), view.canUndo)}
  </div>`;
}

export function drawers(
  view: HeapView,
  send: Send,
  opener: unknown,
  download: (name: string) => void,
  unfold: string,
): TemplateResult {
  const unfolded = unfold.split(/\s+/);
  const isOpen = (event: Event): boolean => (event.target as HTMLDetailsElement).open;
  return html`<div class="drawers">
    <details ?open=${unfolded.includes("snapshots")}><summary>Updates, snapshots and versions</summary>${conditions(view, send)}</details>
    <details ?open=${unfolded.includes("generator")}><summary>Generate a page</summary>${generator(send)}</details>
    <details ?open=${unfolded.includes("opener")} @toggle=${(event: Event) => isOpen(event) && send("showOpener")}>
      <summary>Open your own page</summary>${opener}
    </details>
    ${
      view.source
        ? html`<details ?open=${unfolded.includes("check")}><summary>Check the prediction</summary>${fullParts()?.checker(view.verdict, send)}</details>`
        : nothing
    }
    <details ?open=${unfolded.includes("bytes")} @toggle=${(event: Event) => send({ showHex: isOpen(event) })}>
      <summary>Columns and bytes</summary>${fullParts()?.columnsAndBytes(view, send)}
    </details>
    <details ?open=${unfolded.includes("download")}>
      <summary>Download</summary>
      <div class="drawer"><div class="group">
        ${view.downloads.map(({ value, label }) => button(label, () => download(value)))}
      </div></div>
    </details>
    <details ?open=${unfolded.includes("pointers")} @toggle=${(event: Event) => send({ listItems: isOpen(event) })}>
      <summary>Line pointers as text</summary>
      <div class="scroller" role="group" aria-label="Line pointers" tabindex="0">
        <ol class="items">${view.items.map((item) => html`<li>${item}</li>`)}</ol>
      </div>
    </details>
  </div>`;
}

export function versionMenu(label: string, view: HeapView, send: Send): TemplateResult {
  const versions = view.versions.map((major) => ({ value: `${major}`, label: `${major}` }));
  return menu(label, versions, `${view.postgres}`, (major) => send({ postgres: Number(major) }));
}

function conditions(view: HeapView, send: Send): TemplateResult {
  const { snapshot } = view;
  return html`<div class="drawer">
    <div class="row">
      <div class="group">
        <span>A click on a tuple</span>
        ${segments("A click on a tuple", TOOLS, view.tool, (tool: Tool) => send({ tool }))}
      </div>
      <div class="group">
        ${button("Insert a row", () => send("insert"))} ${button("Churn", () => send("churn"))}
      </div>
    </div>
    <div class="row">
      ${versionMenu("PostgreSQL", view, send)}
      ${checkbox("An old transaction is open", view.oldTransaction, (oldTransaction) => send({ oldTransaction }))}
      ${
        snapshot
          ? menu("Snapshot", snapshot.places, snapshot.chosen, (xid) =>
              send({ snapshot: Number(xid) }),
            )
          : nothing
      }
    </div>
    <div class="row">
      ${checkbox("Show freezing and “all visible”", view.showsVisibility, (showVisibility) => send({ showVisibility }))}
      ${checkbox("VACUUM (FREEZE)", view.freeze, (freeze) => send({ freeze }))}
    </div>
  </div>`;
}

function generator(send: Send): TemplateResult {
  const generate = submitted((values) => {
    const number = (name: string): number => Number(values.get(name));
    send({
      generate: {
        tupleSize: number("size"),
        maxTupleSize: number("largest") || undefined,
        deleted: number("deleted") / 100,
        disorder: number("disorder") / 100,
        seed: number("seed"),
      },
    });
  });
  return html`<form class="drawer" @submit=${generate}>
    <div class="row">
      ${numberField("Tuple bytes", "size", 32, [24, 8160])}
      ${numberField("up to", "largest", "", [24, 8160])}
      ${numberField("Deleted %", "deleted", 20, [0, 100])}
      ${numberField("Disorder %", "disorder", 50, [0, 100])}
      ${numberField("Seed", "seed", 1, [0, 2 ** 32 - 1])}
      <button>Generate</button>
    </div>
  </form>`;
}
