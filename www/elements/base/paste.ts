// The ways in for the reader's own input: a place to paste, a file to pick, and a drop.

import { html, type TemplateResult } from "lit/html.js";
import { submitted } from "../../controls/fields.js";
import type { Brought } from "./source.js";

type Open = (input: Brought) => void;

export function pasteForm(
  noun: string,
  placeholder: string,
  fileLabel: string,
  open: Open,
): TemplateResult {
  const picked = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) open(file);
    // Picking the same file again should count as a change.
    input.value = "";
  };
  return html`<form class="drawer" @submit=${submitted((values) => open(`${values.get("text")}`))}>
    <textarea name="text" rows="4" aria-label="Pasted ${noun}" placeholder=${placeholder} spellcheck="false"></textarea>
    <div class="row">
      <button>Read pasted ${noun}</button>
      <input type="file" aria-label=${fileLabel} @change=${picked}>
    </div>
  </form>`;
}

/** The handlers of `dragover` and `drop`. */
export function dropping(open: Open): Record<"over" | "drop", (event: DragEvent) => void> {
  return {
    over(event) {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    },
    drop(event) {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      open(file);
    },
  };
}
