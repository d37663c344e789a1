// A form whose fields are named and written as the element's attributes are, so that Rust reads
// both the same way.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Attributes, Choice, Fact } from "../wasm/compactify.js";

export function fieldsOf(form: HTMLFormElement): Attributes {
  return [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
}

export function settingsForm(
  apply: (fields: Attributes) => void,
  content: unknown,
): TemplateResult {
  const changed = (event: Event): void => {
    event.preventDefault();
    apply(fieldsOf(event.currentTarget as HTMLFormElement));
  };
  return html`<form class="row settings fields-form" @change=${changed} @submit=${changed}>${content}</form>`;
}

/** What the user typed stays for as long as the figure's own value does not change. */
export function textField(
  label: string,
  name: string,
  fields: readonly Fact[],
  examples?: readonly string[],
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <input type="text" name=${name} value=${valueIn(fields, name)} .value=${valueIn(fields, name)} list=${examples ? name : nothing}
      autocomplete="off" spellcheck="false">
    ${examples ? html`<datalist id=${name}>${examples.map((text) => html`<option value=${text}></option>`)}</datalist>` : nothing}
  </label>`;
}

export function flagField(label: string, name: string, on: boolean): TemplateResult {
  return html`<label class="field"><input type="checkbox" name=${name} ?checked=${on} .checked=${on}>${label}</label>`;
}

export function choiceField(
  label: string,
  name: string,
  fields: readonly Fact[],
  choices: readonly Choice[],
): TemplateResult {
  const chosen = valueIn(fields, name);
  return html`<label class="field"><span>${label}</span>
    <select name=${name} aria-label=${label}>
      ${choices.map(({ value, label }) => html`<option value=${value} ?selected=${value === chosen} .selected=${value === chosen}>${label}</option>`)}
    </select>
  </label>`;
}

function valueIn(fields: readonly Fact[], name: string): string {
  return fields.find((field) => field.name === name)?.value ?? "";
}
