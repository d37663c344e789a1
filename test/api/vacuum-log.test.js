import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { frozenHorizon, HeapPage, init, readVacuumLog } from "compactify";
import { runCommand } from "../command.js";
import { recordedCases, recording } from "../recordings.js";

await init();

const servers = recordedCases("logs");
const formsOf = (major) => servers.find(({ postgres }) => postgres.startsWith(major)).forms;
const compactify = (input, ...args) => runCommand(args, { input });

test("an entry has the log's counts, and null for what it does not say", () => {
  const { title, answer, cutoff, ...entry } = readVacuumLog(formsOf(15).verbose)[0];
  assert.deepEqual(entry, {
    kind: "verbose",
    table: "postgres.public.by_hand",
    versions: [15, 15],
    indexScans: 3,
    pages: 2655,
    scannedPages: 2655,
    removed: 400_000,
    remain: 200_000,
    notYetRemovable: 0,
    deadPages: 2655,
    deadItems: 400_000,
    deadTuples: null,
    maxDeadTuples: null,
    indexes: 1,
    parallel: false,
    maintenanceWorkMem: null,
    memoryForOnePass: { least: 2344 * 1024, most: 2346 * 1024 },
    needsAttention: true,
  });
  assert.equal(title, "VACUUM of postgres.public.by_hand");
  assert.match(answer[0], /^VACUUM made 3 index passes, because 400,000 dead TIDs did not fit/);
  assert.match(formsOf(15).verbose, new RegExp(`removable cutoff: ${cutoff},`));
});

test("the version narrows an answer that must else hold for two stores", () => {
  const top = (options) => readVacuumLog(formsOf(17).verbose, options)[0].memoryForOnePass.most;
  assert.equal(top(), 2346 * 1024);
  assert.ok(top({ postgres: 17 }) < 512 * 1024);
  assert.throws(() => top({ postgres: 15 }), /PostgreSQL 15 did not write this/);
  assert.throws(() => top({ version: 17 }), /no option "version"/);
});

test("a listing of pg_class needs no options", () => {
  const forms = formsOf(18);
  const { datfrozenxid, notes } = frozenHorizon(forms["pg_class aligned"]);
  assert.equal(datfrozenxid, forms.datfrozenxid);
  assert.match(notes[0], /^Only the listing's \d+ rows can count/);
});

test("each reader names the right one for another's text", () => {
  const readers = [
    [readVacuumLog, /readVacuumLog/, [formsOf(13).log, formsOf(18)["tables csv"]]],
    [frozenHorizon, /frozenHorizon/, [formsOf(18)["pg_class aligned"]]],
    [
      (text) => HeapPage.from(text),
      /HeapPage\.from/,
      ["whole/xxd.txt", "partial/items-aligned.txt"].map((name) => `${recording(`forms/${name}`)}`),
    ],
  ];
  for (const [right, name, texts] of readers) {
    for (const [wrong] of readers.filter(([reader]) => reader !== right)) {
      for (const text of texts) assert.throws(() => wrong(text), name);
    }
  }
});

test("the command answers a log in words or as JSON, gzipped or not", () => {
  const { log } = formsOf(16);
  assert.deepEqual(JSON.parse(compactify(gzipSync(log), "--json").stdout), readVacuumLog(log));
  const words = compactify(log).stdout.replace(/\s+/g, " ");
  assert.match(words, /Autovacuum of postgres.public.ledger .* set maintenance_work_mem to 2346kB/);
  assert.match(words, /could not remove 1,000 dead rows/);
});

test("of a long log the command prints what needs attention, and counts the rest", () => {
  const { stdout } = compactify(formsOf(15).verbose.repeat(2));
  assert.equal(stdout.match(/^VACUUM of/gm).length, 2);
  assert.match(stdout, /6 of the 8 entries/);
  const { status, stderr } = compactify(formsOf(15).verbose, "--delete", "20%");
  assert.deepEqual([status, /--delete is for a page/.test(stderr)], [2, true]);
});
