// The essay's closing exercise: the query's output goes in, and the prediction is checked.

import assert from "node:assert/strict";
import { test } from "node:test";
import { queryCase, recordingPath } from "../recordings.js";
import {
  assertCaption,
  assertText,
  copied,
  figureOf,
  finish,
  permissions,
  press,
} from "./support.js";

const FIGURE = `<pg-heap-page unfold="opener check snapshots"></pg-heap-page>`;

async function opened(output) {
  const figure = await figureOf(FIGURE, { permissions });
  await figure.getByLabel("Pasted page").fill(output);
  await press(figure, "Open pasted page");
  await assertCaption(figure, /Opened block 0/);
  return figure;
}

async function assertVerdict(figure, after, pattern) {
  await figure.getByLabel("The page after VACUUM").fill(after);
  await press(figure, "Check");
  await assertText(figure.locator(".checked"), pattern);
}

test("the query's output leaves no doubt and nothing to choose, and the prediction holds", async () => {
  const { outputs, after } = queryCase(13, "locker");
  const figure = await opened(outputs[0]);
  assert.equal(await figure.locator(".report").count(), 0);
  assert.equal(await figure.getByLabel("Your server's version").inputValue(), "13");
  await assertVerdict(figure, after[0], /The prediction matches/);
  await assertVerdict(figure, "hello", /holds no page/);
});

test("a VACUUM that skipped the indexes is explained, also after the second pass", async () => {
  const { outputs, after } = queryCase(18, "bypass");
  const figure = await opened(outputs[0]);
  await finish(figure);
  await press(figure, "Second pass: free 1 pointer");
  await finish(figure);
  await assertCaption(figure, /marked all visible/);
  await assertVerdict(figure, after[0], /skipped the indexes.*Line pointer 5/s);
});

test("a link keeps the server's facts, and leaves the rows and the columns' names out", async () => {
  const { outputs, after } = queryCase(18, "locker");
  const url = await copied(await opened(outputs[0]), "Copy link");
  const link = new URLSearchParams(url);
  assert.deepEqual([link.get("columns"), link.get("unknown").includes("t_data")], [null, true]);

  const linked = await figureOf(FIGURE, { url });
  await assertVerdict(linked, after[0], /matches, in all that is known/);
  assert.equal(await linked.locator(".report").count(), 0);
});

test("a doubt can be settled as still running", async () => {
  const figure = await figureOf(FIGURE);
  await figure.getByLabel("Open a file").setInputFiles(recordingPath("forms/page.bin"));
  await press(figure, "It is still running");
  await assertCaption(figure, /No tuple is dead yet/);
});
