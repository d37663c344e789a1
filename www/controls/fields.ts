// Native form controls, with their labels.

import { live } from "lit/directives/live.js";
import { html, type TemplateResult } from "lit/html.js";
import { shared } from "../scripts/shared.js";
import type { Choice, Direction, Fact, Spot } from "../wasm/compactify.js";

export function button(label: string, act: () => void, enabled = true): TemplateResult {
  // A disabled button would drop the keyboard's focus.
  return html`<button type="button" aria-disabled=${!enabled} @click=${() => enabled && act()}>${label}</button>`;
}

export function menu<Value extends string>(
  label: string,
  choices: readonly Choice[],
  value: string,
  choose: (value: Value) => void,
): TemplateResult {
  const changed = (event: Event): void =>
    choose((event.target as HTMLSelectElement).value as Value);
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${changed}>
      ${choices.map(
        (choice) =>
          html`<option value=${choice.value} .selected=${live(choice.value === value)}>${choice.label}</option>`,
      )}
    </select>
  </label>`;
}

export function segments<Value extends string>(
  label: string,
  choices: readonly Choice[],
  value: string,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<div class="segments settings" role="radiogroup" aria-label=${label}>
    ${choices.map(
      (choice) => html`<label>
        <input type="radio" name=${label} .checked=${live(choice.value === value)}
          @change=${() => choose(choice.value as Value)}>
        <span>${choice.label}</span>
      </label>`,
    )}
  </div>`;
}

export function checkbox(label: string, on: boolean, set: (on: boolean) => void): TemplateResult {
  const changed = (event: Event): void => set((event.target as HTMLInputElement).checked);
  return html`<label class="field">
    <input type="checkbox" .checked=${live(on)} @change=${changed}>${label}
  </label>`;
}

export function numberField(
  label: string,
  name: string,
  value: number | "",
  [min, max]: readonly [number, number],
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <input type="number" name=${name} value=${value} min=${min} max=${max} ?required=${value !== ""}>
  </label>`;
}

/** A handler for `submit` that gets the form's values, and never navigates. */
export function submitted(use: (values: FormData) => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    use(new FormData(event.currentTarget as HTMLFormElement));
  };
}

export function facts(list: readonly Fact[], className: string): TemplateResult {
  return html`<dl class=${className}>
    ${list.map((fact) => html`<div><dt>${fact.name}</dt><dd>${fact.value}</dd></div>`)}
  </dl>`;
}

/** Where a pointer event met a canvas, in the canvas's own pixels even on a scaled slide. */
export function spotOf(event: MouseEvent, pane: number): Spot {
  const canvas = event.currentTarget as HTMLCanvasElement;
  const box = canvas.getBoundingClientRect();
  const scale = canvas.clientWidth / box.width;
  const [x, y] = [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  return { pane, width: canvas.clientWidth, x, y };
}

/** Presses of a clicker that a figure had no use for, and that the page around it should get. */
export const handedOn = shared("handedOn", () => new WeakSet<Event>());

/** A handler for `keydown` that keeps the keys it knows from the page around the figure. */
export function keys(actions: Record<string, () => void>): (event: KeyboardEvent) => void {
  return (event) => {
    const modifier = event.ctrlKey || event.metaKey ? "Mod+" : event.altKey ? "Alt+" : "";
    const action = actions[modifier + event.key];
    if (!action || handedOn.has(event)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
}

/** The keys that move a cursor over a canvas. */
export function cursorKeys(move: (direction: Direction) => void): Record<string, () => void> {
  return {
    ArrowLeft: () => move("left"),
    ArrowRight: () => move("right"),
    ArrowUp: () => move("up"),
    ArrowDown: () => move("down"),
    Home: () => move("first"),
    End: () => move("last"),
  };
}
