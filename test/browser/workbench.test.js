// The page with every figure and all its controls.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { recording, recordingPath } from "../recordings.js";
import {
  assertAccessible,
  assertAlert,
  assertCaption,
  assertText,
  press,
  visitWorkbench,
} from "./support.js";

for (const [colorScheme, width] of [
  ["dark", 1440],
  ["light", 360],
]) {
  test(`it is accessible and fits, ${colorScheme} at ${width} px`, async () => {
    const page = await visitWorkbench({ colorScheme, viewport: { width, height: 800 } });
    await page
      .locator("details")
      .evaluateAll((all) => all.map((one) => one.setAttribute("open", "")));
    const heap = page.locator("#page");
    await heap.getByLabel("Compare").check();
    await heap.evaluate((figure) => figure.setAttribute("step", "end"));
    await press(heap, "Export");
    await press(heap, "Copy embed code");
    await assertAccessible(page);
  });
}

test("one box takes anything, and picks the figure", async () => {
  const page = await visitWorkbench();
  const form = page.locator("#anything");
  const bring = async (text) => {
    await form.getByRole("textbox").fill(text);
    await press(form, "Open");
  };
  const heap = page.locator("#page");
  await bring(`\\x${recording("forms/page.bin").toString("hex")}`);
  await heap.locator(".origin").waitFor();
  await bring("relname,relfrozenxid,age\nledger,741,3\nkiln,744,0");
  await page.getByRole("button", { name: "Freeze ledger" }).waitFor();
  await bring(readFileSync(new URL("../../gallery/freezing.story", import.meta.url), "utf8"));
  await assertText(page.locator("pg-story .statements"), /FREEZE/);
  await form.getByLabel("Open files").setInputFiles(recordingPath("forms/table.bin"));
  await assertText(heap.locator(".origin"), /table\.bin/);
  await bring("Dear colleague, here is nothing.");
  await assertAlert(heap, /page/);
  await bring("https://example.org/#compactify=1&figure=pg-heap-page&page=fresh&delete=1-3");
  await assertCaption(heap, /3 tuples are dead/);
  await bring("CREATE TABLE t (a int);");
  await page.waitForURL(/playground/);
});

test("a talk can be prepared by keyboard alone", async () => {
  const page = await visitWorkbench({ reducedMotion: "reduce" });
  const figure = page.locator("#page");
  const tabTo = async (target) => {
    const hasFocus = () => target.evaluate((element) => element.matches(":focus"));
    for (let presses = 0; !(await hasFocus()); presses++) {
      assert.ok(presses < 60, "The control cannot be reached.");
      await page.keyboard.press("Tab");
    }
  };
  const use = async (name) => {
    await tabTo(figure.getByRole("button", { name, exact: true }));
    await page.keyboard.press("Enter");
  };
  await use("the tail");
  await use("Next stage");
  await use("Copy link");
  assert.match(await figure.getByLabel("Copied text").inputValue(), /&delete=.*&step=[1-9]/);
  await use("Present");
  await figure.locator(".presenting").waitFor();
  await page.keyboard.press("ArrowRight");
  await assertCaption(figure, /The buffer holds/);
  await use("Leave (Esc)");
  await figure.locator("button:focus", { hasText: "Present" }).waitFor();
});
