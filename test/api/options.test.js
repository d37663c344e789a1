// A programmer's mistake is named, and never traps.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FileSurvey,
  frozenHorizon,
  HeapPage,
  init,
  keySteps,
  readVacuumLog,
  renderSvg,
  TidStore,
  vacuumTable,
} from "../../dist/index.js";

await init();

function warningsOf(t, run) {
  const warn = t.mock.method(console, "warn", () => {});
  run();
  warn.mock.restore();
  return warn.mock.calls.map(({ arguments: [text] }) => text);
}

const fresh = () => HeapPage.preset("fresh");
const TABLE = { rows: 1000, deleteEvery: 2 };
const CLASSES = "relname,relfrozenxid,age\nledger,741,3";

for (const [nearest, call] of [
  ["oldestXmin", () => fresh().prune({ oldestxmin: 800 })],
  ["algorithm", () => fresh().vacuum({ algo: "sort" })],
  ["postgres", () => HeapPage.from(fresh().bytes(), { postgresql: 13 })],
  ["tupleSize", () => HeapPage.generate({ tuple_size: 40 })],
  ["maintenanceWorkMem", () => vacuumTable({ ...TABLE, maintenance_work_mem: "1MB" })],
  ["budget", () => new TidStore("array", { budgets: 1 })],
  ["fileName", () => new FileSurvey({ filename: "16384" })],
  ["nextXid", () => frozenHorizon(CLASSES, { nextXID: 800 })],
  ["attributes", () => renderSvg({ attrs: {} })],
  ["figure", () => keySteps({ figures: "pg-vacuum" })],
]) {
  test(`a released function runs on, and warns once of a misspelt ${nearest}`, (t) => {
    const warnings = warningsOf(t, () => [call(), call()]);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], new RegExp(`The nearest is "${nearest}"`));
  });
}

test("a name in place of the options gets a warning, and right options get none", (t) => {
  assert.match(warningsOf(t, () => fresh().prune("sort"))[0], /algorithm: … }, not "sort"/);
  const right = () => [fresh().prune({ algorithm: "sort", freeze: true }), vacuumTable(TABLE)];
  assert.deepEqual(warningsOf(t, right), []);
});

test("a new function refuses", () => {
  assert.throws(() => readVacuumLog("", { Postgres: 17 }), /The nearest is "postgres"/);
});

test("a list of offsets with an impossible length is refused, and the store goes on", () => {
  const store = new TidStore("radix");
  for (const length of [-1, 1.5, Number.NaN, 2 ** 31, 2 ** 53]) {
    assert.throws(() => store.addBlock(1, { length }), { name: "Error", message: /offsets/ });
  }
  store.addBlock(1, [3]);
  assert.ok(store.has(1, 3));
});

test("a still takes a URL and an ArrayBuffer, and names any other mistake", async () => {
  const { default: links } = await import("./links-1.json", { with: { type: "json" } });
  const link = new URL(JSON.stringify(links).match(/#[^"]+/)[0], "https://example.org/");
  assert.equal(renderSvg({ link }), renderSvg({ link: link.href }));
  const input = fresh().bytes();
  assert.equal(renderSvg({ input: input.buffer }), renderSvg({ input }));
  for (const options of [{ link: 7 }, { input: 7 }, { figure: {} }, { input, block: "x" }]) {
    assert.throws(() => renderSvg(options), { name: "Error" });
  }
});
