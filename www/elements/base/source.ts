/** What the attribute `src` names. This is the only request that a figure ever makes. */
export async function fetchSource(src: string, signal: AbortSignal): Promise<File> {
  const fault = (cause: string): Error => new Error(`The value of "src" is wrong. ${cause}`);
  const response = await fetch(src, { signal }).catch(() => {
    const remedy =
      location.protocol === "file:"
        ? "A page on file:// may not read other files: use the embed code, which holds the bytes."
        : "Another site must allow that with CORS.";
    throw fault(`"${src}" could not be fetched. ${remedy}`);
  });
  if (!response.ok) throw fault(`The server answers "${src}" with status ${response.status}.`);
  const name = src.startsWith("data:") ? "" : src.replace(/[?#].*/s, "").replace(/.*\//s, "");
  return new File([await response.blob()], name || "src");
}
