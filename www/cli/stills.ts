// Draws the figure into SVG files.

import { join } from "node:path";
import { keySteps, renderSvg, type StillOptions } from "compactify";
import { blamingOptions } from "./errors.js";
import type { Options } from "./options.js";
import { save } from "./save.js";
import { print } from "./terminal.js";

export const wantsStills = ({ svg, stills }: Options): boolean => (svg ?? stills) !== undefined;

export function writeStills(figure: StillOptions, options: Options): void {
  if (options.svg !== undefined) writeStill(options.svg, figure, options);
  if (options.stills !== undefined) writeKeyStills(options.stills, figure, options);
}

function writeStill(path: string, figure: StillOptions, options: Options): void {
  save(
    path,
    blamingOptions(() => renderSvg(styled(figure, options))),
  );
}

function writeKeyStills(folder: string, figure: StillOptions, options: Options): void {
  const steps = blamingOptions(() => keySteps(styled(figure, options)));
  for (const [index, step] of steps.entries()) {
    const path = join(folder, `${`${index + 1}`.padStart(2, "0")}.svg`);
    writeStill(path, figure, {
      ...options,
      attributes: { ...options.attributes, step: `${step}` },
    });
    print(path);
  }
}

function styled(figure: StillOptions, options: Options): StillOptions {
  const attributes = { ...figure.attributes, ...options.attributes };
  // A block of the input has been picked already.
  if (figure.block !== undefined) delete attributes.block;
  return { ...figure, attributes, width: options.width };
}
