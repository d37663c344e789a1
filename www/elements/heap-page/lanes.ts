// The page with its counters, pseudocode and caption: once, or twice side by side.

import { html, type TemplateResult } from "lit/html.js";
import { facts, menu } from "../../controls/fields.js";
import { caption } from "../../controls/player.js";
import type { Algorithm, HeapView, Inspector, LaneView } from "../../wasm/compactify.js";
import type { Send } from "./controls.js";
import type { Surface } from "./surface.js";

export function lanes(view: HeapView, surface: Surface, send: Send, next: unknown): TemplateResult {
  const lane = (lane: LaneView, pane: number): TemplateResult => {
    const choose = (algorithm: Algorithm | "own"): void =>
      send(algorithm === "own" ? "ownAlgorithm" : pane ? { rival: algorithm } : { algorithm });
    const offered = view.algorithms.filter(({ value }) => !pane || value !== "own");
    const inspected = view.inspector?.pane === pane ? view.inspector : null;
    return html`<div class="lane">
      <div class="choice" title=${lane.summary}>
        <div class="settings">${menu(pane ? "Against" : "Algorithm", offered, lane.algorithm, choose)}</div>
        <strong class="name">${view.algorithms.find(({ value }) => value === lane.algorithm)?.label}</strong>
      </div>
      ${surface.canvas(pane)}
      <div class="story">${caption(lane.caption, view.player, lane.invitation)}${next}</div>
      ${facts(lane.counters, `counters${lane.counters[0]?.value === "unknown" ? " unknown" : ""}`)}
      <div class="detail">${inspected ? inspector(inspected) : code(lane)}</div>
    </div>`;
  };
  return html`<div class="lanes ${view.lanes.length > 1 ? "two" : "one"} ${view.hasCards ? "cards-shown" : ""}">
    ${view.lanes.map(lane)}
    <p class="unseen" aria-live="polite">${view.inspector?.title} ${view.inspector?.status}</p>
  </div>`;
}

function code(lane: LaneView): TemplateResult {
  return html`<ol class="code" aria-label="Pseudocode">
      ${lane.code.map(
        (line, index) =>
          html`<li aria-current=${index === lane.line ? "step" : "false"}>${line}</li>`,
      )}
    </ol>
    <p class="hint summary">${lane.summary}</p>`;
}

function inspector(view: Inspector): TemplateResult {
  return html`<div class="inspector" role="group" aria-label="Inspector" tabindex="0">
    <strong>${view.title}</strong>
    <p>${view.status}</p>
    ${view.values.map((value) => html`<p class="value">${value}</p>`)}
    ${facts(view.fields, "fields")}
    <p class="flags">${view.flags.map((flag) => html`<code>${flag}</code> `)}</p>
    ${facts(view.bytes, "bytes")}
  </div>`;
}
