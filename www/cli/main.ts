#!/usr/bin/env node
// The command `compactify`. It uses only the package's public API.

import { createRequire } from "node:module";
import { init, pageQuery, tableQuery } from "compactify";
import { check } from "./check.js";
import { messageOf, UsageError } from "./errors.js";
import { help } from "./help.js";
import { answerLog, IsLog, ifLog } from "./log.js";
import { type Options, parseOptions } from "./options.js";
import { checkEverywhere, copiesFor, loadAlgorithm } from "./own-algorithm.js";
import { report } from "./report.js";
import { ensureApart } from "./save.js";
import { wantsStills, writeStills } from "./stills.js";
import { tellStory } from "./story.js";
import { afterDeletes, openFigure, openPage } from "./subject.js";
import { table } from "./table.js";
import { complain, print } from "./terminal.js";
import { oneOfMany, reportOnTable } from "./whole-table.js";

async function run(options: Options): Promise<void> {
  if (options.version) {
    return print(createRequire(import.meta.url)("compactify/package.json").version);
  }
  await init();
  if (options.help) return print(help());
  const { file, sql, story, svg } = options;
  if (sql === undefined) ensureApart([file, story, options.algorithm], [svg]);
  else ensureApart([sql], [story, svg]);
  if (options.query !== undefined) {
    const { query, block } = options;
    return print(options.table ? tableQuery(query) : pageQuery(query, block));
  }
  if (options.table) return reportOnTable(options);
  if (options.check !== undefined) return check(options.check, options);

  if (options.sql !== undefined || options.story !== undefined) return tellStory(options);
  const own = await loadAlgorithm(options.algorithm);
  if (own && wantsStills(options)) {
    const { open, figure } = await openPage(options);
    const { algorithm: _, ...attributes } = options.attributes;
    const copies = copiesFor(afterDeletes(open, options)(), own);
    return writeStills(figure, { ...options, attributes: { ...attributes, copies } });
  }
  if (own && (options.file ?? options.page) === undefined) {
    return checkEverywhere(own, options.json === true);
  }
  if (wantsStills(options)) return writeStills(await openFigure(options), options);

  const page = await openPage(options).catch(ifLog);
  if (page instanceof IsLog) return answerLog(page, options);
  const findings = report(afterDeletes(page.open, options), options.time, own);
  if (options.json) return print(JSON.stringify(findings, null, 2));
  print(oneOfMany(findings.source, options) + table(findings));
}

try {
  await run(parseOptions(process.argv.slice(2)));
} catch (error) {
  const misused = error instanceof UsageError;
  complain(misused ? `${error.message}\nSee compactify --help.` : messageOf(error));
  process.exitCode = misused ? 2 : 1;
}
