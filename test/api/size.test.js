import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SCRIPT_FILES } from "../../scripts/build/scripts.js";
import { isSpared } from "../../scripts/build/shrink.js";

const MOST_BYTES = {
  "compactify.js": 500_000,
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

test("shrinking spares any module of the engine that is not known to be untimed", () => {
  for (const [name, expected] of [
    ["compactify_engine::compact::work::Work<O>::run::h01", true],
    ["<compactify_engine[1f]::store::radix::Radix as core::clone::Clone>::clone", true],
    ["compactify_engine::just_renamed::run", true],
    ["compactify_engine::page::check::problems", false],
    ["alloc::vec::Vec<compactify_engine::compact::Event>::push", false],
  ]) {
    assert.equal(isSpared(name), expected, name);
  }
});
