// Taking a page from the reader's own server, and moving about in its file.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { button, numberField, spotOf, submitted } from "../../controls/fields.js";
import { table } from "../../controls/results.js";
import type { FileView, HeapView, TableReportView } from "../../wasm/compactify.js";
import { type Send, versionMenu } from "./controls.js";

const LAST_BLOCK = 2 ** 32 - 2;
const STRIP_PANE = 2;

export type Open = (source: File[] | string, block: number) => void;
type Reopen = (block: number, blockNumber?: number) => void;

export function opener(view: HeapView, send: Send, open: Open): TemplateResult {
  const pasted = submitted((values) => open(`${values.get("text")}`, Number(values.get("block"))));
  const picked = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    if (files[0] && input.form) open(files, Number(new FormData(input.form).get("block")));
    // Picking the same file again should count as a change.
    input.value = "";
  };
  const named = (event: Event): void => send({ table: (event.target as HTMLInputElement).value });
  const numbered = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.validity.valid) send({ tableBlock: Number(input.value) });
  };
  const [bareQuery = "", shellCommand = ""] = view.fetchCommands;
  return html`<div class="drawer">
    <p>
      This query returns a page with all that its server knows about it, and changes nothing. It
      needs a superuser and <code>CREATE EXTENSION pageinspect</code>.
    </p>
    <div class="row">
      <label class="field"><span>Table</span>
        <input type="text" class="wide" placeholder="my_table" spellcheck="false" @input=${named}>
      </label>
      <label class="field"><span>Its block</span>
        <input type="number" min="0" max=${LAST_BLOCK} placeholder="0" @input=${numbered}>
      </label>
    </div>
    ${copyable(view.query, "query")}
    <p>
      Paste its output, or a page in any other form (xxd, hexdump, od, pg_filedump,
      heap_page_items), or pick or drop a file. For a report on a table, pick its segments and the
      files of pg_xact. Nothing leaves your browser.
    </p>
    <form class="drawer" @submit=${pasted}>
      <textarea name="text" rows="3" aria-label="Pasted page" placeholder="\\x00000000…" spellcheck="false"></textarea>
      <div class="row">
        <button>Open pasted page</button>
        <input type="file" multiple aria-label="Open a file" @change=${picked}>
        ${numberField("Block of the input", "block", 0, [0, LAST_BLOCK])}
        ${versionMenu("Your server's version", view, send)}
      </div>
    </form>
    <details>
      <summary>Fetch only the bytes</summary>
      <div class="drawer">
        ${copyable(bareQuery, "short SQL")} ${copyable(shellCommand, "shell command")}
      </div>
    </details>
  </div>`;
}

function copyable(command: string, name: string): TemplateResult {
  const copy = (event: Event): void => {
    // Selecting it shows what was copied, and serves where there is no clipboard to write to.
    const text = (event.target as Element).previousElementSibling;
    if (text) getSelection()?.selectAllChildren(text);
    navigator.clipboard?.writeText(command).catch(() => {});
  };
  return html`<div class="copyable">
    <pre role="group" aria-label="The ${name}" tabindex="0">${command}</pre>
    <button type="button" aria-label="Copy the ${name}" @click=${copy}>Copy</button>
  </div>`;
}

/** Where the page came from, above the figure. */
export function origin({ source, file, job }: HeapView, send: Send, reopen: Reopen): unknown {
  if (!source) return nothing;
  return html`<div class="origin settings">
    ${file ? blockPicker(file, reopen) : nothing}
    <p class="hint">${source.text} ${source.notes.join(" ")}</p>
    ${file?.table ? report(file.table, job, send) : nothing}
  </div>`;
}

function report(view: TableReportView, job: HeapView["job"], send: Send): TemplateResult {
  const pasted = submitted((values) => send({ report: { outcomes: `${values.get("text")}` } }));
  const changed = ({ target }: Event): void =>
    send({ report: { fillfactor: Number((target as HTMLInputElement).value) } });
  const summary = view.summary.map((text) => html`<li>${text}</li>`);
  const notes = view.notes.map((text) => html`<p class="notice mild">${text}</p>`);
  return html`<canvas data-pane=${STRIP_PANE} role="img" aria-label="The live, dead and free bytes of each block"
      @click=${(event: MouseEvent) => send({ pickBlock: spotOf(event, STRIP_PANE) })}></canvas>
    <div class="totals"><ul>${summary}</ul>${notes}</div>
    <div class="row" @change=${changed}>
      ${numberField("Fillfactor", "", view.fillfactor, [10, 100])}
      ${
        job
          ? html`<span class="group end"><progress aria-label="Progress" value=${job.progress}></progress>
              ${button("Stop", () => send({ job: "cancel" }))}</span>`
          : nothing
      }
    </div>
    <details ?hidden=${!view.query}><summary>Close the range</summary>
      <form class="drawer" @submit=${pasted}>
        <p>${view.remedy}</p>
        ${copyable(view.query, "SQL for the outcomes")}
        <textarea name="text" rows="3" aria-label="Pasted outcomes" placeholder="Its output" spellcheck="false"></textarea>
        <div class="row"><button>Use these outcomes</button></div>
      </form>
    </details>
    <details @toggle=${() => send({ report: "compare" })}><summary>The whole file, by algorithm and by store</summary>
      <div class="side-by-side">${view.tables.map((view) => html`<div>${table(view)}</div>`)}</div>
    </details>`;
}

function blockPicker(file: FileView, reopen: Reopen): TemplateResult {
  const number = (event: Event): number | undefined => {
    const input = event.target as HTMLInputElement;
    return input.value && input.reportValidity() ? input.valueAsNumber : undefined;
  };
  const picker = html`<label class="field"><span>Block</span>
    <input type="number" aria-label="Block of the file" min="0" max=${file.blocks - 1} .value=${`${file.block}`}
      @change=${(event: Event) => reopen(number(event) ?? file.block)}>
    <span>of 0 to ${file.blocks - 1}</span>
  </label>`;
  return html`<div class="row">
    <strong>${file.name}</strong>
    ${file.blocks > 1 ? picker : nothing}
    <label class="field"><span>Its number in the table</span>
      <input type="number" min="0" max=${LAST_BLOCK} placeholder="auto" .value=${`${file.blockNumber ?? ""}`}
        @change=${(event: Event) => reopen(file.block, number(event))}>
    </label>
  </div>`;
}
