// Where the editor's text comes from when the page opens: a link, or the last visit.

const KEY = "compactify-playground";

/** A browser may forbid storage, or be out of it. The editor then works without. */
export function loadDraft(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function saveDraft(sql: string): void {
  try {
    localStorage.setItem(KEY, sql);
  } catch {}
}

/** In the fragment, which a browser sends to no server. */
export function linkWith(sql: string): string {
  return new URL(`#${new URLSearchParams({ sql })}`, location.href).href;
}

export function linked(name: "sql" | "figure"): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** Or a reload would bring the link's text back. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
