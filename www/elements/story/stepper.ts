// A story's player: it goes a statement at a time, and its slider through the beats of one.

import { html, type TemplateResult } from "lit/html.js";
import { iconButton, playerKeys, timeline } from "../../controls/player.js";
import type { PlayerView, Transport } from "../../wasm/compactify.js";

export function stepper(view: PlayerView, send: (command: Transport) => void): TemplateResult {
  const isOver = view.steps > 0 && view.position >= 1;
  const pressed = playerKeys((command) =>
    send(command === "forward" ? "advance" : command === "back" ? "retreat" : command),
  );
  const toggle = view.playing ? (["Pause", "pause"] as const) : (["Play all", "play"] as const);
  return html`<div class="player" role="group" aria-label="Player">
    <div class="transport" @keydown=${pressed}>
      ${iconButton("Previous statement", "back", () => send("retreat"), view.step > 0)}
      <button type="button" class="primary next" aria-disabled=${view.steps === 0}
        @click=${() => send(isOver ? { seek: 0 } : "advance")}>${isOver ? "Start again" : "Next"}</button>
      ${iconButton(toggle[0], toggle[1], () => send("toggle"), view.steps > 0)}
    </div>
    ${timeline(view, send)}
  </div>`;
}
