// The form that takes a page from the reader's own server.

import { html, type TemplateResult } from "lit/html.js";
import { numberField, submitted } from "../../controls/fields.js";

export function opener(open: (source: File | string, block: number) => void): TemplateResult {
  const pasted = submitted((values) => open(`${values.get("text")}`, Number(values.get("block"))));
  const picked = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file && input.form) open(file, Number(new FormData(input.form).get("block")));
    // Picking the same file again, for another block, should count as a change.
    input.value = "";
  };
  return html`<form class="drawer" @submit=${pasted}>
    <p>Paste what this prints, or pick or drop a table's file. Nothing leaves your browser.</p>
    <pre>CREATE EXTENSION IF NOT EXISTS pageinspect;\nSELECT get_raw_page('my_table', 0);</pre>
    <textarea name="text" rows="3" aria-label="Pasted page" placeholder="\\x00000000…" spellcheck="false"></textarea>
    <div class="row">
      <button>Open pasted page</button>
      <input type="file" aria-label="Open a file" @change=${picked}>
      ${numberField("Block", "block", 0, [0, 2 ** 32 - 2])}
    </div>
  </form>`;
}
