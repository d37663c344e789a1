// npm run bench [-- name ...]: runs the benchmarks in bench/, or only the named ones.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { build } from "./build/all.js";
import { setUpBrowser } from "./setup/browser.js";
import { fail, root, run, say } from "./shell.js";

const SUFFIX = ".bench.js";
const all = readdirSync(join(root, "bench"))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) fail(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);

await build();
setUpBrowser();
say(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : all) {
  say(name);
  run(process.execPath, join("bench", name + SUFFIX));
}
