// Logs and listings in their figures, and in the wrong ones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../package.js";
import { recordedCases, recording } from "../recordings.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  figureOf,
  finish,
  press,
  site,
  unfold,
} from "./support.js";

const { forms } = recordedCases("logs").find(({ postgres }) => postgres.startsWith("15"));
const AGES = "table_name,age\norders,900\nledger,150000000\n";
const PAGE = `${recording("forms/whole/xxd.txt")}`;

async function paste(figure, text) {
  const drawer = figure.locator("details:has(textarea[name=text])").first();
  await drawer.evaluate((details) => details.setAttribute("open", ""));
  await drawer.locator("textarea[name=text]").fill(text);
  await drawer.getByRole("button", { name: /pasted/ }).click();
}

const field = (figure, name) => figure.locator(`[name=${name}]`).inputValue();

test("a log is answered, and the figure then makes as many passes", async () => {
  const figure = await figureOf("<pg-vacuum></pg-vacuum>");
  await paste(figure, forms.log);
  await assertText(figure.locator(".answer"), /3 index passes.*autovacuum_work_mem/s);
  assert.deepEqual(
    [await field(figure, "rows"), await field(figure, "memory")],
    ["600,000", "1MB"],
  );
  await figure.page().evaluate(axe.source);
  const { violations } = await figure.evaluate((element) => globalThis.axe.run(element));
  assert.deepEqual(violations, []);
  await press(figure, "Run VACUUM");
  await assertCaption(figure, /Pages are pruned/);
  await finish(figure);
  await assertCaption(figure, /after 3 scans of each index/);
  assert.doesNotMatch(await figure.evaluate((element) => element.embedCode()), /ledger/);

  await figure.getByLabel("worst first").selectOption({ index: 1 });
  await assertText(figure.locator(".answer"), /could not remove 1,000 dead rows/);
  assert.ok(await figure.locator("[name=old-transaction]").isChecked());

  await paste(figure, "nothing of the kind");
  await assertAlert(figure, /no report of a VACUUM/);
  await assertText(figure.locator(".answer"), /public.held/);
});

test("a listing of ages shows who is oldest, and IDs only once the counter is known", async () => {
  const figure = await figureOf("<pg-catalog-scan></pg-catalog-scan>");
  await paste(figure, AGES);
  await assertCaption(figure, /ledger holds it back, at an age of 150,000,000/);
  await assertText(figure.locator(".counters"), /datfrozenxid\s*unknown/);
  await figure.getByLabel("Next transaction").fill("150000741");
  await figure.getByLabel("Next transaction").press("Enter");
  await assertCaption(figure, /datfrozenxid becomes 741\. ledger/);

  await figure.getByRole("button", { name: "Freeze ledger" }).click();
  const code = await figure.evaluate((element) => element.embedCode({ includeData: true }));
  const copy = await figureOf(code.slice(code.indexOf("<pg-catalog-scan")));
  await finish(copy);
  await assertCaption(copy, /orders holds it back, at an age of 900/);
});

test("what is pasted in the wrong figure opens in the right one on the page", async () => {
  const tags = ["pg-heap-page", "pg-vacuum", "pg-catalog-scan"];
  const texts = [PAGE, forms.verbose, AGES];
  const signs = [/hex dump|dump/i, /3 index passes/, /ledger holds it back/];
  const places = [".origin", ".answer", ".caption"];
  for (const step of [1, 2]) {
    const page = await site.visit({ body: tags.map((tag) => `<${tag}></${tag}>`).join("") });
    for (const [from, tag] of tags.entries()) {
      const to = (from + step) % tags.length;
      await page.locator(tag).scrollIntoViewIfNeeded();
      await paste(page.locator(tag), texts[to]);
      await assertText(page.locator(tags[to]).locator(places[to]), signs[to]);
      await assertText(page.locator(tag).locator(".sent-on"), /in the one on this page/);
      assert.equal(await page.locator(tag).locator("[role=alert] p").count(), 0);
    }
  }
});

test("a light script alone on its page brings the right figure along", async () => {
  const scripts = ["compactify-heap-page.js", "compactify.js"];
  const folder = folderWith({
    ...Object.fromEntries(scripts.map((file) => [file, readFileSync(join(root, "dist", file))])),
    "index.html": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
      <script src="${scripts[0]}"></script><pg-heap-page></pg-heap-page>`,
  });
  const url = pathToFileURL(join(folder, "index.html")).href;
  const heap = (await site.visit({ url, home: url.replace("index.html", "") })).locator(
    "pg-heap-page",
  );
  await unfold(heap, "Open your own page");
  await paste(heap, forms.verbose);
  await assertText(heap.locator("pg-vacuum .answer"), /3 index passes/);
  await paste(heap, "nothing of the kind");
  await assertAlert(heap, /no page/);
  await heap.locator("pg-vacuum").waitFor({ state: "detached" });
});
