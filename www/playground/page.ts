// The playground: an editor, a button that records its SQL, and the figure that plays the result.

import { forgetLink, linked, linkWith, loadDraft, saveDraft } from "./draft.js";
import { run } from "./run.js";

/** Set by the build. Their stories are recorded already, so they show without PostgreSQL. */
declare const GALLERY: { title: string; sql: string; story: string }[];

const part = <Part extends HTMLElement>(selector: string) =>
  document.querySelector(selector) as Part;
const editor = part<HTMLTextAreaElement>("#sql");
const examples = part<HTMLSelectElement>("#examples");
const progress = part<HTMLProgressElement>("#progress");
const figure = part("pg-story");

let running: AbortController | undefined;

function say(text: string, isProblem = false): void {
  part("#status").textContent = text;
  part("#status").classList.toggle("problem", isProblem);
}

function show(story: string | undefined): void {
  part("#result").hidden = story === undefined;
  if (story === undefined) return;
  figure.removeAttribute("step");
  figure.setAttribute("data", story.trim());
}

/** Puts a script in the editor. It never runs one. */
function open(sql: string, message: string): void {
  running?.abort();
  editor.value = sql;
  const example = GALLERY.find((example) => example.sql === sql);
  show(example?.story);
  say(example ? "Change the SQL, and press Run." : message);
}

function setRunning(controller: AbortController | undefined): void {
  running = controller;
  if (!controller && document.activeElement === part("#cancel")) part("#run").focus();
  part("#run").ariaDisabled = `${!!controller}`;
  part("#cancel").hidden = progress.hidden = !controller;
  part("#link").hidden = !!controller;
}

async function record(): Promise<void> {
  if (running) return;
  const [sql, controller] = [editor.value, new AbortController()];
  setRunning(controller);
  try {
    const story = await run(sql, controller.signal, (doing, share) => {
      say(doing);
      if (share === undefined) progress.removeAttribute("value");
      else progress.value = share;
    });
    show(story);
    say("Recorded. Step through it in the figure.");
    figure.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!controller.signal.aborted) say((error as Error).message, true);
  } finally {
    setRunning(undefined);
  }
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(linkWith(editor.value));
    say("Copied.");
  } catch {
    say("The browser does not let this page copy.", true);
  }
}

function saveStory(): void {
  const link = document.createElement("a");
  link.href = `data:text/plain,${encodeURIComponent(figure.getAttribute("data") ?? "")}`;
  link.download = "playground.story";
  link.click();
}

/** Tells whether the address had a link to a script or to a figure. */
function openLink(): boolean {
  const sql = linked("sql");
  if (sql !== null) open(sql, "This SQL came from a link. Read it, and then press Run.");
  else if (linked("figure") !== null) {
    // The figure reads its own link.
    editor.value ||= loadDraft() ?? "";
    part("#result").hidden = false;
    say("The figure came from a link. To make your own, write some SQL and press Run.");
  } else return false;
  return true;
}

const DRAFT = "draft";
for (const { title } of GALLERY) examples.add(new Option(title));
examples.add(new Option("Your draft", DRAFT));
examples.addEventListener("change", () => {
  const sql =
    examples.value === DRAFT
      ? loadDraft()
      : GALLERY.find(({ title }) => title === examples.value)?.sql;
  examples.value = "";
  forgetLink();
  open(sql ?? "", "Press Run to see it.");
});
editor.addEventListener("input", () => {
  saveDraft(editor.value);
  forgetLink();
  if (!running && !part("#result").hidden)
    say("The figure shows the SQL as it was. Press Run to bring it up to date.");
});
editor.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) record();
});
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  record();
});
part("#cancel").addEventListener("click", () => {
  running?.abort();
  say("Cancelled.");
});
part("#link").addEventListener("click", copyLink);
part("#save").addEventListener("click", saveStory);
addEventListener("hashchange", openLink);

if (!openLink())
  open(loadDraft() || (GALLERY[0]?.sql ?? ""), "This is your draft. Press Run to see it.");
