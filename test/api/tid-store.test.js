import assert from "node:assert/strict";
import { test } from "node:test";
import { init, TidStore } from "compactify";

await init();

function filled() {
  const store = new TidStore("array");
  store.addBlock(0, [3, 1, 3]);
  store.addBlock(2 ** 32 - 2, Uint16Array.of(291));
  return store;
}

test("answers lookups one at a time, in batches and step by step", () => {
  const store = filled();
  assert.equal(store.memoryBytes(), 18);
  assert.equal(store.has(2 ** 32 - 2, 291), true);
  const answers = store.hasMany(Uint32Array.of(0, 0, 0), Uint16Array.of(1, 2, 3));
  assert.deepEqual(answers, Uint8Array.of(1, 0, 1));
  const { found, steps } = store.explain(0, 1);
  assert.equal(found, true);
  assert.match(steps.at(-1).caption, /\(0,1\): found/);
});

test("numbers that are no TID do not wrap around into one", () => {
  const store = filled();
  for (const [block, offset] of [
    [2 ** 32, 1],
    [0, 65537],
    [-2, 291],
    [0.5, 1],
    [Number.NaN, 1],
  ]) {
    assert.equal(store.has(block, offset), false);
    assert.equal(store.explain(block, offset).found, false);
  }
});

test("a refusal names its cause and changes nothing", () => {
  const store = new TidStore("array");
  store.addBlock(5, [1]);
  assert.throws(() => store.addBlock(4, [1]), /out of order/);
  assert.throws(() => store.addBlock(2 ** 32 + 6, [1]), /out of range/);
  assert.throws(() => store.addBlock(6, [1, 65538]), /Offset 65538/);
  assert.throws(() => store.addBlock(6, 1), /array of numbers/);
  assert.throws(() => store.hasMany(Uint32Array.of(1), Uint16Array.of()), /pair up/);
  assert.throws(() => new TidStore("list"), /no store "list"/);
  assert.equal(store.memoryBytes(), 6);
  store.free();
  assert.throws(() => store.has(5, 1), /store has been freed/);
});
