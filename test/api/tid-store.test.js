import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { init, storeKinds, TidStore } from "compactify";
import { recordedCases } from "../recordings.js";

await init();

const KINDS = storeKinds();

/** Seeded whole numbers below a limit. */
function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

function storeOf(kind, blocks, options) {
  const store = new TidStore(kind, options);
  for (const [block, offsets] of blocks) store.addBlock(block, offsets);
  return store;
}

/** A stretch of table for each mix of spacing, count, highest offset and runs. */
function variedTable(below) {
  const blocks = [];
  for (const gap of [1, 3, 20, 200]) {
    for (const [count, top] of [
      [1, 255],
      [3, 291],
      [16, 255],
      [40, 100],
      [200, 291],
    ]) {
      for (const style of ["alike", "uneven", "runs"]) {
        let block = (blocks.at(-1)?.[0] ?? 0) + 256;
        for (const end = block + 520; block < end; block += 1 + below(gap)) {
          const length = style === "alike" ? count : 1 + below(count);
          const start = 1 + below(top - length + 1);
          const offset = (_, i) => (style === "runs" ? start + i : 1 + below(top));
          blocks.push([block, Array.from({ length }, offset)]);
        }
      }
    }
  }
  return blocks;
}

// `cargo test` covers the same logic, but not the SIMD instructions or a 32-bit `usize`.
test("every store answers as a plain set does", () => {
  const below = seeded(1);
  const varied = variedTable(below);
  for (const blocks of [[], varied, [...varied, [2 ** 31, [256]], [2 ** 32 - 2, [1, 291]]]]) {
    const set = new Map(blocks.map(([block, offsets]) => [block, new Set(offsets)]));
    const edges = [0, 255, 256, 384, 2049, 32769, 65535];
    const scattered = Array.from({ length: 20_001 }, () => {
      const [block, offsets] = blocks[below(blocks.length)] ?? [0, [1]];
      const near = [offsets[0], offsets[0] ^ 256, below(300), edges[below(edges.length)]];
      return [block + Math.floor(below(5) / 4), near[below(near.length)]];
    });
    const runs = [...scattered.slice(0, 300), [2 ** 32 - 2], [2 ** 32 - 1]].flatMap(([block]) =>
      [...edges, ...Array(below(400)).keys()].map((offset) => [block, offset]),
    );
    const asked = [...runs, ...scattered];
    const expected = Uint8Array.from(asked, ([block, offset]) => set.get(block)?.has(offset));
    const batch = [
      Uint32Array.from(asked, (tid) => tid[0]),
      Uint16Array.from(asked, (tid) => tid[1]),
    ];
    for (const kind of KINDS) {
      const store = storeOf(kind, blocks);
      const singly = Uint8Array.from(asked, (tid) => store.has(...tid));
      for (const answers of [singly, store.hasMany(...batch)]) {
        assert.equal(answers.length, asked.length);
        assert.equal(asked[answers.findIndex((hit, i) => hit !== expected[i])], undefined, kind);
      }
      for (const tid of [...scattered.slice(0, 200), [2 ** 32 - 1, 1]]) {
        assert.equal(store.explain(...tid).found, store.has(...tid), kind);
      }
      store.free();
    }
  }
});

test("intset and radix report what the server did", () => {
  for (const { name, blocks, intsetBytes, tidstoreBytes } of recordedCases("stores")) {
    assert.equal(storeOf("intset", blocks).memoryBytes(), intsetBytes, name);
    assert.equal(storeOf("radix", blocks).memoryBytes(), tidstoreBytes[64 << 20], name);
    const small = storeOf("radix", blocks, { budget: 64 << 10 });
    assert.equal(small.memoryBytes(), tidstoreBytes[64 << 10], name);
  }
});

test("a store that runs out of memory says so, and still answers", () => {
  const script = `
    import { init, TidStore } from "compactify";
    await init();
    const offsets = Array.from({ length: 30 }, (_, i) => 1 + 10 * i);
    const outcomes = ${JSON.stringify(KINDS)}.map((kind) => {
      const store = new TidStore(kind);
      for (let block = 0; ; block++) {
        try {
          store.addBlock(block, offsets);
        } catch ({ message }) {
          const answers = [0, block - 1, block].map((asked) => store.has(asked, 291));
          store.free();
          return { message, answers };
        }
      }
    });
    console.log(JSON.stringify(outcomes));`;
  const flags = ["--wasm-max-mem-pages=64", "--input-type=module", "--eval", script];
  const outcomes = JSON.parse(
    execFileSync(process.execPath, flags, { cwd: new URL(".", import.meta.url) }),
  );
  for (const [i, kind] of KINDS.entries()) {
    assert.match(outcomes[i].message, /^Out of memory/, kind);
    assert.deepEqual(outcomes[i].answers, [true, true, false], kind);
  }
});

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
  assert.deepEqual([steps[0].comparisons, steps[0].cacheLines], [1, 1]);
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
  assert.throws(() => store.addBlock(6.5, [1]), /whole number, not 6.5/);
  assert.throws(() => store.addBlock("6", [1]), /whole number/);
  assert.throws(() => store.addBlock(6, 1), /array of numbers/);
  assert.throws(() => store.hasMany(Uint32Array.of(1), Uint16Array.of()), /pair up/);
  assert.throws(() => new TidStore("list"), /no store "list"/);
  assert.equal(store.memoryBytes(), 6);
  store.free();
  assert.throws(() => store.has(5, 1), /store has been freed/);
});
