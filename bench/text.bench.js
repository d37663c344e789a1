// The time and the WebAssembly memory that the longest text takes to read, or to refuse.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const SIZE = 2 ** 26;
const HEADER = "blkno,lp,lp_off,lp_flags,lp_len,t_xmin,t_xmax,t_ctid,t_infomask2,t_infomask\n";
const filled = (piece, start = "") => start + piece.repeat((SIZE - start.length) / piece.length);

function listing() {
  const rows = (block) =>
    Array.from({ length: 160 }, (_, index) => {
      const lp = index + 1;
      return `${block},${lp},${8192 - 32 * lp},1,32,726,0,"(${block},${lp})",2,2304\n`;
    }).join("");
  return HEADER + Array.from({ length: 8192 }, (_, block) => rows(block)).join("");
}

const TEXTS = {
  commas: () => filled(","),
  "commas under a header": () => filled(",", HEADER),
  bars: () => filled("|"),
  "bars under a header": () => filled("|", HEADER.replaceAll(",", " | ")),
  "line breaks": () => filled("\n", "text"),
  "empty rows": () => filled(",,,,,,,,,\n", HEADER),
  "a listing of 8,192 blocks": listing,
};

/** Each in a process of its own, since WebAssembly memory never shrinks. */
async function measure(name) {
  let memory;
  const { instantiate, Instance } = WebAssembly;
  const keep = (result) => {
    memory = (result.instance ?? result).exports.memory;
    return result;
  };
  WebAssembly.instantiate = (...args) => instantiate(...args).then(keep);
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, args) => keep(new Instance(...args)),
  });
  const { HeapPage, init } = await import("compactify");
  await init();
  const text = Buffer.from(TEXTS[name]());
  const start = performance.now();
  let outcome = "opens";
  try {
    HeapPage.from(text);
  } catch (error) {
    outcome = error.message.slice(0, 24);
  }
  const seconds = Math.round((performance.now() - start) / 100) / 10;
  const [textMB, memoryMB] = [text, memory.buffer].map((it) => Math.round(it.byteLength / 2 ** 20));
  return { textMB, memoryMB, seconds, outcome };
}

const [name] = process.argv.slice(2);
if (name) {
  console.log(JSON.stringify(await measure(name)));
} else {
  const run = (name) => execFileSync(process.execPath, [fileURLToPath(import.meta.url), name]);
  console.table(Object.fromEntries(Object.keys(TEXTS).map((it) => [it, JSON.parse(run(it))])));
}
