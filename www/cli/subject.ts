// What the command works on: a page that is brought, a ready-made one, or a link.

import { type FigureTag, HeapPage, keySteps, type Preset, type StillOptions } from "compactify";
import { blamingOptions, UsageError } from "./errors.js";
import { readInput } from "./input.js";
import { unlessLog } from "./log.js";
import type { Options } from "./options.js";

interface Subject {
  /** Gives the page anew. */
  open: () => HeapPage;
  /** The same page, as `renderSvg` takes it. */
  figure: StillOptions;
}

/** With one of these, the figure makes or unpacks its own page. */
const MAKING_A_PAGE = ["data", "tuples", "tuple-size", "disorder"];

/** What a still shows. */
export async function openFigure(options: Options): Promise<StillOptions> {
  const { link, file, attributes } = options;
  const figure = (options.figure ?? "pg-heap-page") as FigureTag;
  if (link !== undefined) return openLink(link);
  if (figure !== "pg-heap-page") {
    return {
      figure,
      input: file === undefined ? undefined : await readInput(file === "-" ? undefined : file, 0),
    };
  }
  const makesPage = file === undefined && MAKING_A_PAGE.some((name) => name in attributes);
  return makesPage ? {} : (await openPage(options)).figure;
}

export async function openPage(options: Options): Promise<Subject> {
  const { page: name, postgres } = options;
  const preset = (): HeapPage => HeapPage.preset((name ?? "fresh") as Preset, { postgres });
  // With no name this still tries the version, so that a wrong one is not blamed on the input.
  blamingOptions(preset);
  if (name === undefined) return openInput(options);
  return { open: preset, figure: { attributes: { page: name } } };
}

function openLink(link: string): StillOptions {
  // Tried alone, so that a damaged link is not blamed on the options that change it.
  keySteps({ link });
  return { link };
}

/** Stills need no such step: their figure does its own deleting. */
export function afterDeletes(open: Subject["open"], { delete: which }: Options): Subject["open"] {
  return () => {
    const page = open();
    if (which !== undefined) blamingOptions(() => page.deleteMany(which));
    return page;
  };
}

async function openInput({ file, block = 0, postgres }: Options): Promise<Subject> {
  if (file === undefined && process.stdin.isTTY) {
    throw new UsageError("Name a file, pipe a page in, or try --page churned.");
  }
  const fileName = file === "-" ? undefined : file;
  const input = await readInput(fileName, block);
  const open = (): HeapPage => HeapPage.from(input, { block, postgres, fileName });
  const problems = unlessLog(input, open).problems();
  if (problems.length > 0) {
    const lines = problems.map(({ offset, message }) => `  At byte ${offset}: ${message}`);
    throw new Error(["The page is damaged.", ...lines].join("\n"));
  }
  return { open, figure: { input, block } };
}
