import type { Export } from "../wasm/compactify.js";

/** Saves `content` as a file. It is made here, and goes nowhere but to the reader's disk. */
export function download(name: string, type: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  // Safari reads the blob only after the click has been handled.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function saveExport(name: string, file: Export): void {
  if ("binary" in file) download(name, "application/octet-stream", Uint8Array.from(file.binary));
  else if ("text" in file) download(name, "text/csv", file.text);
  else download(name, "application/json", JSON.stringify(Object.values(file)[0], null, 2));
}
