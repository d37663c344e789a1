import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SCRIPT_FILES } from "../../scripts/build/scripts.js";

const MOST_BYTES = {
  "compactify.js": 615_000,
  "compactify-heap-page.js": 150_000,
  "compactify-story.js": 170_000,
  "compactify-encoders.js": 75_000,
};

for (const file of SCRIPT_FILES) {
  test(`dist/${file} is at most ${MOST_BYTES[file]?.toLocaleString("en")} bytes gzipped`, () => {
    const { length } = gzipSync(readFileSync(new URL(`../../dist/${file}`, import.meta.url)));
    assert.ok(length <= MOST_BYTES[file], `It is ${length.toLocaleString("en")} bytes.`);
  });
}
