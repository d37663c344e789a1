// The command's part in stories. Recording itself is in record.test.js.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { init, keySteps, renderSvg, Story } from "compactify";
import { root } from "../../scripts/shell.js";
import { runCommand } from "../command.js";
import { folderWith } from "../package.js";

await init();

const HOT = join(root, "gallery", "hot-chain.story");
const input = readFileSync(HOT, "utf8");

test("--sql keeps the story, draws it, and notes a statement that failed", () => {
  const cwd = folderWith({
    "a.sql": "CREATE TABLE t (id int); INSERT INTO t VALUES (1); SELECT 1 / 0;",
  });
  const { status, stderr } = runCommand(
    ["--sql", "a.sql", "--story", "out/a.story", "--stills", "slides"],
    { cwd },
  );
  assert.equal(status, 0, stderr);
  assert.match(stderr, /SELECT 1 \/ 0;\n {2}division by zero/);
  const input = readFileSync(join(cwd, "out", "a.story"));
  assert.equal(Story.from(input).steps().length, 3);
  assert.equal(
    readdirSync(join(cwd, "slides")).length,
    keySteps({ figure: "pg-story", input }).length,
  );
});

test("--story alone tells the story, as text or as JSON", () => {
  assert.match(
    runCommand(["--story", HOT]).stdout,
    /^VACUUM accounts;\n {2}-- VACUUM removes the two/m,
  );
  const { stdout } = runCommand(["--story", "-", "--json", "--algorithm", "sort"], { input });
  assert.deepEqual(JSON.parse(stdout), Story.from(input).steps({ algorithm: "sort" }));
});

test("a still takes the attributes of its element", () => {
  for (const [args, still] of [
    [
      ["--story", HOT],
      {
        figure: "pg-story",
        input,
        attributes: { step: "2", columns: "name", highlight: "id = 1" },
      },
    ],
    [[], { attributes: { tuples: "12", delete: "every 2", "old-transaction": "" } }],
    [["--figure", "pg-tid-store"], { figure: "pg-tid-store", attributes: { kind: "radix" } }],
  ]) {
    const options = Object.entries(still.attributes).map(([name, value]) =>
      value ? `--${name}=${value}` : `--${name}`,
    );
    const { stdout, stderr } = runCommand([...args, ...options, "--svg", "-"]);
    assert.equal(stderr, "");
    assert.equal(stdout.trim(), renderSvg(still).trim());
    assert.notEqual(stdout.trim(), renderSvg({ ...still, attributes: {} }).trim());
  }
});

test("a bad story or script ends with 1, and a wrong option with 2", () => {
  for (const [args, input, code, message] of [
    [["--story", "-"], "pgstory1.eJw", 1, /damaged/],
    [["--sql", "-"], "\\timing", 1, /command of psql/],
    [["--sql", "-"], Buffer.from("SELECT 'né';", "latin1"), 1, /not UTF-8/],
    [["--sql", "-"], "-- columns: nome\nCREATE TABLE t (name text);", 1, /nome/],
    [["--sql", "missing.sql"], "", 1, /Cannot read missing.sql/],
    [["--connect", "postgres://"], "", 2, /--connect is for recording/],
    [["--story", HOT, "--columns", "id"], "", 2, /--columns is for stills/],
    [["--story", HOT, "--svg", "-", "--rows", "5"], "", 2, /takes no "rows"/],
  ]) {
    const { status, stderr } = runCommand(args, { input });
    assert.equal(status, code, stderr);
    assert.match(stderr, message);
  }
});
