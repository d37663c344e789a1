// Draws the figure into SVG files.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { keySteps, renderSvg, type StillOptions } from "compactify";
import { blamingOptions, explained } from "./errors.js";
import type { Options } from "./options.js";
import { print } from "./terminal.js";

/** The options that stand for the element's attributes of the same names. */
const ATTRIBUTES = ["postgres", "delete", "step", "algorithm", "compare", "theme"] as const;

export function writeStill(path: string, figure: StillOptions, options: Options): void {
  const svg = blamingOptions(() => renderSvg(styled(figure, options)));
  if (path === "-") print(svg);
  else save(path, svg);
}

export function writeKeyStills(folder: string, figure: StillOptions, options: Options): void {
  const steps = blamingOptions(() => keySteps(styled(figure, options)));
  for (const [index, step] of steps.entries()) {
    const path = join(folder, `${`${index + 1}`.padStart(2, "0")}.svg`);
    writeStill(path, figure, { ...options, step: `${step}` });
    print(path);
  }
}

function styled(figure: StillOptions, options: Options): StillOptions {
  const attributes = { ...figure.attributes };
  for (const name of ATTRIBUTES) {
    if (options[name] !== undefined) attributes[name] = `${options[name]}`;
  }
  if (options.freeze) attributes.freeze = "";
  return { ...figure, attributes, width: options.width };
}

function save(path: string, svg: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, svg);
  } catch (error) {
    throw explained(`write ${path}`, error);
  }
}
