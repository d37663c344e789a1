import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

/** A guard against growth. The goal, in docs/development.md, is far lower. */
const MOST_BYTES = 430_000;

test(`dist/compactify.js is at most ${MOST_BYTES.toLocaleString("en")} bytes gzipped`, () => {
  const script = readFileSync(new URL("../../dist/compactify.js", import.meta.url));
  const { length } = gzipSync(script);
  assert.ok(length <= MOST_BYTES, `It is ${length.toLocaleString("en")} bytes.`);
});
