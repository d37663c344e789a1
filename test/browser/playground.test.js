// The playground, as a writer uses it.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { init, Story } from "compactify";
import { launch } from "./site.js";

await init();
const site = await launch();
const url = `${site.url}playground/`;
afterEach(site.leave);
after(site.close);

const SQL = `CREATE EXTENSION pageinspect;
CREATE TABLE cats (name text);
-- A cat & a <b>caption</b>.
INSERT INTO cats VALUES ('Miso');`;

async function visit(address = url) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await site.visit({ url: address, lazy: true, permissions });
  page.setDefaultTimeout(90_000);
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const says = (page, hasText) => page.locator("#status", { hasText }).waitFor();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const hasLoadedPostgres = (page) =>
  page.evaluate(() => performance.getEntries().some(({ name }) => /packed|worker/.test(name)));

test("a writer runs a script, cancels another, and shares the figure", async () => {
  const page = await visit();
  await page.fill("#sql", SQL);
  await press(page, "Run");
  await says(page, "Recorded");
  const story = Story.from(await page.getAttribute("pg-story", "data"));
  assert.deepEqual(
    story.steps().map(({ error }) => error),
    [null, null, null],
  );
  assert.deepEqual(story.table(2).blocks[0].tuples[0].values, ["Miso"]);

  await page.fill("#sql", `${SQL}\nSELECT pg_sleep(600);`);
  await press(page, "Run");
  await says(page, "statement 4 of 4");
  await press(page, "Cancel");
  await says(page, "Cancelled");

  await page.fill("#sql", "\\d cats");
  await page.press("#sql", "Control+Enter");
  await says(page, "command of psql");

  await page.$eval("pg-story", (figure) => figure.setAttribute("step", "end"));
  const [code, link] = await page.$eval("pg-story", (figure) =>
    Promise.all([figure.embedCode(), figure.link()]),
  );
  const blog = await site.visit({ body: code.replace(/<script[^>]* src.*?<\/script>/s, "") });
  for (const reader of [blog, await visit(link)]) {
    await reader.getByText("A cat & a <b>caption</b>.").filter({ visible: true }).first().waitFor();
  }
});

test("examples, drafts and links need no PostgreSQL, and a link costs no draft", async () => {
  const page = await visit();
  await page.selectOption("#examples", "Freezing");
  await page.getByText("VACUUM (FREEZE) accounts").first().waitFor({ state: "attached" });

  await page.fill("#sql", SQL);
  await press(page, "Copy link to this SQL");
  await says(page, "Copied");
  const link = await clipboard(page);
  await page.fill("#sql", "-- my draft");
  await page.reload();
  assert.equal(await page.inputValue("#sql"), "-- my draft");

  await page.goto(link);
  await page.reload();
  await says(page, "came from a link");
  assert.equal(await page.inputValue("#sql"), SQL);
  await page.selectOption("#examples", "Your draft");
  assert.equal(await page.inputValue("#sql"), "-- my draft");
  assert.equal(await hasLoadedPostgres(page), false);
});
