// The workbench's own parts: the box that takes anything, and the gallery.

import { linkWith } from "./draft.js";

/** Set by the build. */
declare const GALLERY: { title: string; story: string }[];

/** It passes on what another figure reads, and names the fault in what none does. */
type Receiver = HTMLElement & { take(input: File[] | string): void };

const form = document.querySelector("#anything") as HTMLFormElement;
const [box, picker] = [form.querySelector("textarea"), form.querySelector("input")];

function open(input: File[] | string): void {
  const text = typeof input === "string" ? input.trim() : "";
  const link = /^\S*(#compactify=\S+)$/.exec(text)?.[1];
  if (link) {
    location.hash = link;
  } else if (/^\s*create\s+(\w+\s+)?table\b/im.test(text)) {
    location.href = `playground/index.html${new URL(linkWith(text)).hash}`;
  } else {
    const heap = document.querySelector("#page") as Receiver;
    heap.scrollIntoView();
    heap.take(input);
  }
}

async function openFiles(list: FileList | null | undefined): Promise<void> {
  const files = [...(list ?? [])];
  if (files[0]) open(files[0].name.endsWith(".sql") ? await files[0].text() : files);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  open(box?.value ?? "");
});
picker?.addEventListener("change", () => {
  void openFiles(picker.files);
  // Picking the same file again should count as a change.
  picker.value = "";
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  void openFiles(event.dataTransfer?.files);
});

const stories = document.querySelector("#gallery select") as HTMLSelectElement;
const story = document.querySelector("pg-story") as HTMLElement;
const show = (): void => {
  story.removeAttribute("step");
  story.setAttribute("data", GALLERY[stories.selectedIndex]?.story ?? "");
};
for (const { title } of GALLERY) stories.add(new Option(title));
stories.addEventListener("change", show);
if (!story.hasAttribute("data")) show();
