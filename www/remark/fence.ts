// Reads the attributes on a fence: ```sql story columns="id, name" step=2

const ATTRIBUTE = /\s+([a-z][a-z-]*)(?:=(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?(?=\s|$)/gy;

/** `meta` is what follows the language. */
export function attributesOf(meta: string): Record<string, string> {
  const text = meta.slice("story".length).trimEnd();
  const matches = [...text.matchAll(ATTRIBUTE)];
  const rest = text.slice(matches.reduce((length, [match]) => length + match.length, 0));
  if (rest) throw new Error(`Cannot read ${rest.trim()} after "sql story". Write name="value".`);
  return Object.fromEntries(matches.map(([, name, ...values]) => [name, values.join("")]));
}
