import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { site } from "./support.js";

const require = createRequire(import.meta.url);
const manifest = require(`compactify/${require("compactify/package.json").customElements}`);
const { declarations } = manifest.modules[0];
const names = (entries) => entries.map(({ name }) => name).sort();

test("the manifest describes the elements that the browser gets", async () => {
  const page = await site.visit({ body: "<p>No figure</p>" });
  assert.equal(declarations.length, 9);
  for (const { tagName, attributes, members, events } of declarations) {
    const found = await page.evaluate(
      ([tag, members]) => ({
        attributes: customElements.get(tag).observedAttributes.toSorted(),
        members: members.filter((name) => name in document.createElement(tag)),
      }),
      [tagName, names(members)],
    );
    assert.deepEqual(found, { attributes: names(attributes), members: names(members) }, tagName);
    assert.deepEqual(names(events), ["ready", "refusal", "stepchange"], tagName);
  }
});
