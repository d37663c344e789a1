import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { algorithms, init, keySteps, renderSvg } from "compactify";
import { root } from "../../scripts/shell.js";
import { CLI } from "../command.js";
import { folderWith } from "../package.js";
import { recordedCase, recording, recordingPath } from "../recordings.js";

await init();

const PAGE = recording("forms/page.bin");
const TABLE = recordingPath("forms/table.bin");

/** `before` is a module that runs first, in the command's process. */
const commandLine = (args, before = "") => [
  `--import=data:text/javascript,${encodeURIComponent(before)}`,
  CLI,
  ...args,
];

function compactify(args, { before, ...options } = {}) {
  return spawnSync(process.execPath, commandLine(args, before), {
    ...options,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

function printed(args, options) {
  const { status, stdout, stderr } = compactify(args, options);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout;
}

const reported = (args, options) => JSON.parse(printed([...args, "--json"], options));

function assertFails(code, pattern, args, options) {
  const { status, stdout, stderr } = compactify(args, options);
  assert.match(stderr, pattern);
  assert.deepEqual({ status, stdout }, { status: code, stdout: "" }, args.join(" "));
}

test("a page piped from psql gets the server's own counts", () => {
  const recorded = recordedCase(13, "churn-1");
  const input = ` get_raw_page\n--------------\n \\x${recorded.before}\n(1 row)\n`;
  const report = reported(["--postgres", "13"], { input });
  const sort = report.algorithms.find(({ algorithm }) => algorithm === "sort");
  assert.equal(report.source.form, "hex");
  assert.equal(sort.comparisons, recorded.pruneComparisons);
  assert.equal(sort.copyCalls, recorded.pruneCopies.length);
});

test("the table is aligned, and says what the JSON says", () => {
  const args = ["--page", "churned"];
  const [summary, table] = printed(args).trimEnd().split("\n\n");
  assert.match(summary, /removes 17 of 110 tuples and frees 952 bytes/);
  const lines = table.split("\n");
  assert.equal(new Set(lines.map((line) => line.length)).size, 1);
  assert.deepEqual(
    lines.slice(1).map((line) => line.replaceAll(",", "").split(/ +/)),
    reported(args).algorithms.map((cost) => Object.values(cost).map(String)),
  );
});

test("--delete comes before the table, as before a still", () => {
  const args = ["--page", "fresh", "--delete", "20%"];
  const { tuplesRemoved, tuples, algorithms } = reported(args);
  assert.equal(tuplesRemoved, Math.round(tuples * 0.2));
  const { bytesMoved } = algorithms.find(({ algorithm }) => algorithm === "fewest-bytes");
  const still = printed([...args, "--algorithm", "fewest-bytes", "--step", "end", "--svg", "-"]);
  assert.ok(still.includes(`>${bytesMoved.toLocaleString("en")}<`));
});

test("what was assumed is said", () => {
  assert.match(printed(["-"], { input: PAGE }), /^Note: No hint bit confirms the delete/m);
});

test("files and standard input may be gzipped, and a page may look as if it were", () => {
  const expected = reported([], { input: PAGE }).algorithms;
  const lookalike = Buffer.concat([Buffer.from([0x1f, 0x8b, 8]), PAGE.subarray(3)]);
  assert.deepEqual(reported([recordingPath("forms/whole/page.bin.gz")]).algorithms, expected);
  for (const input of [gzipSync(recording("forms/whole/xxd.txt")), lookalike]) {
    assert.deepEqual(reported([], { input }).algorithms, expected);
  }
});

test("one block of a 1 GB file takes little memory, named or piped", () => {
  const path = join(folderWith({ 16384.1: "" }), "16384.1");
  truncateSync(path, 2 ** 30);
  const file = openSync(path, "r+");
  writeSync(file, PAGE, 0, PAGE.length, 100_000 * 8192);
  const before = `process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;
  const run = (args, stdio) => {
    const { stdout, stderr } = compactify([...args, "--block", "100000"], { before, stdio });
    assert.ok(Number(stderr) < 500_000, `${stderr} kB`);
    return stdout;
  };

  const { source, algorithms } = JSON.parse(run([path, "--json"]));
  assert.deepEqual([source.blocks, source.blockNumber], [131_072, 231_072]);
  assert.deepEqual(algorithms, reported([], { input: PAGE }).algorithms);
  assert.deepEqual(JSON.parse(run(["--json"], [file, "pipe", "pipe"])).algorithms, algorithms);
  assert.match(run([path, "--svg", "-"]), /^<svg/);
  closeSync(file);

  truncateSync(path, 2 ** 31);
  assertFails(1, /over 1 GB/, [path]);
});

test("a still is the library's, with every option passed on", () => {
  const attributes = {
    postgres: "13",
    delete: "tail 25%",
    step: "end",
    algorithm: "fastest",
    compare: "pg14",
    theme: "dark",
  };
  const args = Object.entries(attributes).flatMap(([name, value]) => [`--${name}`, value]);
  const cwd = folderWith();
  printed([TABLE, "--block", "1", "--width", "700", ...args, "--svg", "new/still.svg"], { cwd });
  assert.equal(
    readFileSync(join(cwd, "new", "still.svg"), "utf8"),
    renderSvg({ input: readFileSync(TABLE), block: 1, width: 700, attributes }),
  );
});

test("--stills writes each key moment, and lists the files", () => {
  const cwd = folderWith();
  const attributes = { page: "churned", algorithm: "sort" };
  const listed = printed(["--page", "churned", "--algorithm", "sort", "--stills", "out"], { cwd });
  const files = readdirSync(join(cwd, "out")).map((file) => join("out", file));
  assert.deepEqual(listed.trimEnd().split("\n"), files);
  assert.deepEqual(
    files.map((file) => readFileSync(join(cwd, file), "utf8")),
    keySteps({ attributes }).map((step) =>
      renderSvg({ attributes: { ...attributes, step: `${step}` } }),
    ),
  );
});

test("a link to any figure is drawn, and options change it", () => {
  const link = "https://example.org/embed.html#compactify=1&figure=pg-tid-store&kind=radix&step=2";
  const attributes = { kind: "radix", step: "2", theme: "dark" };
  assert.equal(
    printed(["--link", link, "--theme", "dark", "--svg", "-"]).trimEnd(),
    renderSvg({ figure: "pg-tid-store", attributes }).trimEnd(),
  );
});

test("an output that is also the input is refused", () => {
  const file = join(folderWith({ "mine.bin": PAGE }), "mine.bin");
  assertFails(2, /is an input/, [file, "--svg", file]);
  assert.deepEqual(readFileSync(file), PAGE);
});

test("bad input ends with 1 and the reason", () => {
  const damaged = Buffer.from(PAGE);
  damaged.writeUInt16LE(8000, 12);
  for (const [pattern, args, input] of [
    [/The input is empty/, [], ""],
    [/holds no page/, [], "hello"],
    [/gzip, but damaged or cut short/, [], gzipSync(PAGE).subarray(0, 500)],
    [/damaged\.\n {2}At byte 12: .*pd_lower \(8000\)/, ["--json"], damaged],
    [/damaged/, ["--svg", "-"], damaged],
    [/B-tree/, [recordingPath("forms/not-heap/btree-leaf.bin")]],
    [/There is no block 9/, [TABLE, "--block", "9"]],
    [/Cannot read absent: no such file/, ["absent"]],
    [/Cannot write .*still\.svg/, [TABLE, "--svg", join(TABLE, "still.svg")]],
    [/format 999/, ["--link", "embed.html#compactify=999&figure=pg-heap-page", "--svg", "-"]],
  ]) {
    assertFails(1, pattern, args, { input });
  }
});

test("wrong usage ends with 2 and what would be right", () => {
  for (const [pattern, ...args] of [
    [/Unknown option '--colour'/, "--colour"],
    [/one file, not 2/, TABLE, TABLE],
    [/a file or --page, not both/, TABLE, "--page", "fresh"],
    [/--json or --svg, not both/, TABLE, "--json", "--svg", "-"],
    [/--step is for stills/, TABLE, "--step", "3"],
    [/--stills is empty/, TABLE, "--stills", ""],
    [/--block takes a whole number/, TABLE, "--block", "1.5"],
    [/13.*19/, TABLE, "--postgres", "12"],
    [/fresh, churned/, "--page", "stale"],
    [/every 3/, TABLE, "--delete", "some", "--svg", "-"],
    [/every 3/, TABLE, "--delete", "some"],
    [/sort, sort-inlined/, TABLE, "--algorithm", "bubble", "--svg", "-"],
    [/auto, light, dark/, TABLE, "--theme", "pink", "--svg", "-"],
  ]) {
    assertFails(2, pattern, args);
  }
});

test("--help names every algorithm, and --version is the package's", () => {
  const words = printed(["--help"]).split(/[\s,]+/);
  for (const algorithm of algorithms()) assert.ok(words.includes(algorithm), algorithm);
  const { version } = JSON.parse(readFileSync(join(root, "package.json")));
  assert.equal(printed(["--version"]), `${version}\n`);
});

test("it does not wait for a terminal", () => {
  assertFails(2, /Name a file/, [], { before: "process.stdin.isTTY = true" });
});

test("it is quiet when its reader has gone", async () => {
  const child = spawn(process.execPath, commandLine(["--svg", "-"]));
  child.stdout.destroy();
  child.stdin.end(PAGE);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
});

test("control characters from the input do not reach the terminal", () => {
  assertFails(1, /ERROR: a\uFFFDb\uFFFDc\uFFFDd\n$/, [], { input: "ERROR: a\x07b\x9bc\u202Ed" });
  assertFails(1, /Cannot read \uFFFD\[2J:/, ["\x1b[2J"]);
});
