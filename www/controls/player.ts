// The one player that serves every figure.

import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import type { PlayerView, Transport } from "../wasm/compactify.js";
import { keys, menu } from "./fields.js";

const SPEEDS = ["0.1", "0.25", "0.5", "1", "2", "4"].map((value) => ({
  value,
  label: `${value}×`,
}));
const SCRUB_STEPS = 10_000;
const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M15.5 4 17 5.5 10.5 12 17 18.5 15.5 20l-8-8z",
  forward: "M8.5 4 7 5.5 13.5 12 7 18.5 8.5 20l8-8z",
  previousChapter: "M5 5h2.5v14H5zM19 5v14L9 12z",
  nextChapter: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};

type Icon = keyof typeof ICONS;

/** A figure that works its steps out when play is pressed is `startable` without any. */
export function player(
  view: PlayerView,
  send: (command: Transport) => void,
  startable = false,
): TemplateResult {
  const key = (label: string, icon: Icon, command: Transport, enabled: boolean) =>
    iconButton(label, icon, () => send(command), enabled, command === "toggle");
  const [begun, more] = [view.step > 0, view.steps > 0 && view.position < 1];

  return html`<div class="player" role="group" aria-label="Player">
    <div class="transport" @keydown=${playerKeys(send)}>
      ${key("Previous stage", "previousChapter", "previousChapter", begun)}
      ${key("Step back", "back", "back", begun)}
      ${key(view.playing ? "Pause" : "Play", view.playing ? "pause" : "play", "toggle", startable || view.steps > 0)}
      ${key("Step forward", "forward", "forward", more)}
      ${key("Next stage", "nextChapter", "nextChapter", more)}
    </div>
    ${timeline(view, send)}
    ${menu("Speed", SPEEDS, String(view.speed), (speed) => send({ speed: Number(speed) }))}
  </div>`;
}

export function iconButton(
  label: string,
  icon: Icon,
  act: () => void,
  enabled: boolean,
  isPrimary = false,
): TemplateResult {
  return html`<button type="button" class=${isPrimary ? "icon primary" : "icon"} title=${label}
    aria-label=${label} aria-disabled=${!enabled} @click=${act}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[icon]}></path></svg>
  </button>`;
}

/** The slider, and the number of the step. */
export function timeline(view: PlayerView, send: (command: Transport) => void): TemplateResult {
  const scrubbed = (event: Event): void =>
    send({ seek: (event.target as HTMLInputElement).valueAsNumber / SCRUB_STEPS });
  return html`<input type="range" aria-label="Timeline" aria-valuetext="Step ${view.step} of ${view.steps}"
      max=${SCRUB_STEPS} ?disabled=${view.steps === 0}
      .valueAsNumber=${live(Math.round(view.position * SCRUB_STEPS))}
      @input=${scrubbed} @keydown=${playerKeys(send)}>
    <span class="step" aria-hidden="true">${view.step} / ${view.steps}</span>`;
}

export function playerKeys(send: (command: Transport) => void): (event: KeyboardEvent) => void {
  return keys({
    ArrowLeft: () => send("back"),
    ArrowRight: () => send("forward"),
    PageUp: () => send("previousChapter"),
    PageDown: () => send("nextChapter"),
    Home: () => send({ seek: 0 }),
    End: () => send({ seek: 1 }),
  });
}

/** A screen reader hears each caption that the reader steps to, but not hundreds in a run. */
export function caption(text: string, view: PlayerView, invitation = ""): TemplateResult {
  return html`<p class="caption" aria-live=${view.playing ? "off" : "polite"}>${text}<span class="invitation">${invitation && ` ${invitation}`}</span></p>`;
}
