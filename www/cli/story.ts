// Records a story or opens one, and tells it as text.

import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { type Algorithm, keySteps, Story, type StoryStep } from "compactify";
import { blamingOptions, explained } from "./errors.js";
import type { Options } from "./options.js";
import { save } from "./save.js";
import { wantsStills, writeStills } from "./stills.js";
import { complain, print } from "./terminal.js";

export async function tellStory(options: Options): Promise<void> {
  const input = await storyOf(options);
  const story = Story.from(input);
  const algorithm = options.algorithm as Algorithm | undefined;
  const steps = blamingOptions(() => story.steps({ algorithm }));
  const isKept = options.sql !== undefined && options.story !== undefined;
  if (options.json) print(JSON.stringify(steps, null, 2));
  else if (!isKept && !wantsStills(options)) print(transcript(steps));
  else if (options.sql !== undefined) noteFailures(steps);
  writeStills({ figure: "pg-story", input }, options);
}

/** The text of the story's file. With `--sql` it is recorded, and `--story` is where it is kept. */
async function storyOf({ sql, story, connect, timeout }: Options): Promise<string> {
  if (sql === undefined) return read(story ?? "-");
  const script = await read(sql);
  const { record } = await import("compactify/record");
  const recorded = await interruptible((signal) => record(script, { connect, timeout, signal }));
  // Only the figure can tell whether it understands the script's directions.
  keySteps({ figure: "pg-story", input: recorded });
  if (story !== undefined) save(story, recorded);
  return recorded;
}

/** Each statement with its caption and its error. */
function transcript(steps: StoryStep[]): string {
  const hasSessions = steps.some(({ session }) => session !== "main");
  const told = steps.map(({ sql, session, caption, error }) => {
    const lines = [hasSessions ? `[${session}] ${sql}` : sql, `  -- ${caption}`];
    if (error !== null && !caption.includes(error)) lines.push(`  ERROR: ${error}`);
    return lines.join("\n").replaceAll("\t", "  ");
  });
  return told.join("\n\n");
}

/** A failure may be the point of a story, or a typing error that would go unseen in its file. */
function noteFailures(steps: StoryStep[]): void {
  for (const { sql, error } of steps) {
    if (error !== null) complain(`This step shows an error: ${sql}\n  ${error}`);
  }
}

async function read(path: string): Promise<string> {
  try {
    const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path));
    if (isUtf8(bytes)) return bytes.toString();
    throw new Error(`Cannot read ${path}: it is not UTF-8 text. Save it as that.`);
  } catch (error) {
    throw explained(`read ${path}`, error);
  }
}

/** Turns the first Ctrl-C into an error, so that a scratch database is still dropped. */
async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new Error("The recording was interrupted."));
  const signals = ["SIGINT", "SIGTERM"];
  for (const signal of signals) process.once(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}
