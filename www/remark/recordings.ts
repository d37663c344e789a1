// Records each script once, however often a development server builds its page.

import { type RecordOptions, record } from "compactify/record";

const known = new Map<string, string>();
/** Sites build their pages side by side, and each PGlite takes hundreds of megabytes. */
let queue: Promise<unknown> = Promise.resolve();

/** `linesAbove` makes a message count its lines as the Markdown file does. */
export function recorded(sql: string, linesAbove: number, options: RecordOptions): Promise<string> {
  const { connect, timeout } = options;
  const key = JSON.stringify([connect, sql]);
  const turn = queue.then(async () => {
    const story =
      known.get(key) ?? (await record("\n".repeat(linesAbove) + sql, { connect, timeout }));
    known.set(key, story);
    return story.trim();
  });
  queue = turn.catch(() => {});
  return turn;
}
