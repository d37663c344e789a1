#!/usr/bin/env node
// The command `compactify`. It uses only the package's public API.

import { createRequire } from "node:module";
import { type Algorithm, init, Story } from "compactify";
import { blamingOptions, messageOf, UsageError } from "./errors.js";
import { help } from "./help.js";
import { type Options, parseOptions } from "./options.js";
import { report } from "./report.js";
import { writeKeyStills, writeStill } from "./stills.js";
import { failures, storyOf, transcript } from "./story.js";
import { afterDeletes, openFigure, openPage } from "./subject.js";
import { table } from "./table.js";
import { complain, print } from "./terminal.js";

async function run(options: Options): Promise<void> {
  if (options.version) {
    return print(createRequire(import.meta.url)("compactify/package.json").version);
  }
  await init();
  if (options.help) return print(help());

  const { svg, stills, json } = options;
  const isStory = options.sql !== undefined || options.story !== undefined;
  const story = isStory ? await storyOf(options) : undefined;
  const opened = story === undefined ? undefined : Story.from(story);
  const hasFiles = (svg ?? stills ?? (options.sql && options.story)) !== undefined;
  if (opened && options.sql && hasFiles) failures(opened).forEach(complain);

  if (svg !== undefined) return writeStill(svg, await openFigure(options, story), options);
  if (stills !== undefined)
    return writeKeyStills(stills, await openFigure(options, story), options);
  if (opened && json) {
    const algorithm = options.algorithm as Algorithm | undefined;
    return print(
      JSON.stringify(
        blamingOptions(() => opened.steps({ algorithm })),
        null,
        2,
      ),
    );
  }
  if (opened) return hasFiles ? undefined : print(transcript(opened));

  const findings = report(afterDeletes((await openPage(options)).open, options));
  print(json ? JSON.stringify(findings, null, 2) : table(findings));
}

try {
  await run(parseOptions(process.argv.slice(2)));
} catch (error) {
  const misused = error instanceof UsageError;
  complain(misused ? `${error.message}\nSee compactify --help.` : messageOf(error));
  process.exitCode = misused ? 2 : 1;
}
