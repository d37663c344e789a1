// Every figure at its key moments, wide and narrow. `npm run accept` takes the changes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, pictures, SUBJECTS } from "../pictures.js";

const drawn = new Set();

for (const name of Object.keys(SUBJECTS)) {
  test(`${name} looks as it did`, () => {
    const changed = [];
    for (const [file, svg] of pictures(name)) {
      drawn.add(file);
      if (svg !== readFileSync(join(folder, file), "utf8")) changed.push(file);
    }
    assert.deepEqual(changed, [], "Run `npm run accept`, and look at what git shows as changed.");
  });
}

test("no picture is left over", () => {
  assert.deepEqual(readdirSync(folder).sort(), [...drawn].sort());
});
