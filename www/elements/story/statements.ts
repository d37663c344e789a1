// The script beside the page. A click on a statement plays it.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { StatementView, StoryView } from "../../wasm/compactify.js";

export function statements(view: StoryView, run: (step: number) => void): unknown {
  if (view.statements.length === 0) return nothing;
  const now = view.player.step;
  const item = (statement: StatementView): TemplateResult => {
    const { step, session, changesSession, sql, answer, showsAnswer, hasFailed } = statement;
    // The end of a drag that selects text is a click too.
    const clicked = (): void => void (getSelection()?.toString() || run(step));
    return html`<li class=${step > now ? "to-come" : ""} aria-current=${step === now ? "step" : "false"}
      ?data-next=${step === now + 1} @click=${clicked}>
      ${session ? html`<span class=${changesSession ? "session" : "session same"}>${session}</span>` : nothing}
      <code>${sql.split("\n").map((line) => html`<span>${line}</span>`)}</code>
      ${answer ? html`<samp class=${hasFailed ? "failed" : ""} ?hidden=${!showsAnswer}>${answer}</samp>` : nothing}
    </li>`;
  };
  return html`<ol class=${now === 0 ? "statements unbegun" : "statements"} aria-label="Statements" tabindex="0">
    ${view.statements.map(item)}
  </ol>`;
}

/** Scrolls the list alone. `scrollIntoView` would move the whole page too. */
export function revealPresent(root: ShadowRoot | null): void {
  const list = root?.querySelector(".statements");
  const present = list?.querySelector<HTMLElement>('[aria-current="step"]');
  if (!list) return;
  const room = Math.max(0, list.clientHeight - (present?.offsetHeight ?? 0));
  list.scrollTop = (present?.offsetTop ?? 0) - room / 2;
}
