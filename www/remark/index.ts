// The entry `compactify/remark`: turns each fenced block of `sql story` into a figure.

import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { posix, resolve } from "node:path";
import { init, Story } from "compactify";
import { attributesOf } from "./fence.js";
import { recorded } from "./recordings.js";
import { stillsOf } from "./stills.js";

export interface RemarkStoriesOptions {
  /** A folder for the stills, relative to the Markdown file. By default they are inlined. */
  stills?: string;
  /** For every figure, such as `{ theme: "inherit" }`. A block's own override them. */
  attributes?: Readonly<Record<string, string>>;
  /** As for `record`. */
  connect?: string;
  timeout?: number;
}

/** As much of mdast and vfile as is used, so that the package need not depend on their types. */
export interface MarkdownNode {
  type: string;
  children?: MarkdownNode[];
  position?: { start: { line: number } } | undefined;
}
export interface MarkdownFile {
  dirname?: string | undefined;
  message(reason: string, node?: never): unknown;
  fail(reason: string, node?: never): never;
}

interface Code extends MarkdownNode {
  lang?: string | null;
  meta?: string | null;
  value: string;
}

export default function remarkStories(options: RemarkStoriesOptions = {}) {
  return async function transform(parent: MarkdownNode, file: MarkdownFile): Promise<void> {
    const { children = [] } = parent;
    for (const [place, node] of children.entries()) {
      if (!isStory(node)) await transform(node, file);
      else {
        children[place] = await figureOf(node, file, options).catch((error: Error) =>
          file.fail(error.message, node as never),
        );
      }
    }
  };
}

function isStory(node: MarkdownNode): node is Code {
  const { type, lang, meta } = node as Code;
  return type === "code" && /^sql$/i.test(lang ?? "") && /^story(\s|$)/.test(meta ?? "");
}

/**
 * A paragraph of stills, which is what stays where the result is Markdown again. On the way to HTML
 * or JSX it becomes `<pg-story>`, and the stills are what shows until the element is defined.
 */
async function figureOf(code: Code, file: MarkdownFile, options: RemarkStoriesOptions) {
  const { still, ...attributes } = { ...options.attributes, ...attributesOf(code.meta ?? "") };
  const data = await recorded(code.value, code.position?.start.line ?? 0, options);
  await init();
  const steps = Story.from(data).steps();
  for (const { sql, error } of steps) {
    if (error !== null) file.message(`This step shows an error: ${sql} ${error}`, code as never);
  }
  const images = [];
  for (const { svg, alt } of stillsOf(data, steps, attributes, still)) {
    images.push({ type: "image", alt, url: await urlOf(svg, file, options.stills) });
  }
  const hProperties = { ...attributes, data };
  return { type: "paragraph", children: images, data: { hName: "pg-story", hProperties } };
}

/** A file is named by its content, so that no two posts collide and no cache goes stale. */
async function urlOf(svg: string, file: MarkdownFile, folder: string | undefined): Promise<string> {
  if (folder === undefined)
    return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
  const name = `story-${createHash("sha256").update(svg).digest("hex").slice(0, 12)}.svg`;
  const path = resolve(file.dirname ?? ".", folder);
  await mkdir(path, { recursive: true });
  await writeFile(resolve(path, name), svg);
  return posix.join(folder, name);
}
