// npm run verify-histories: tries the model on histories that it has never seen, on a real server.

import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { postgresTool } from "./postgres.js";
import { setUpRust } from "./setup/rust.js";
import { attempt, fail, run, say } from "./shell.js";

const [count = "100", firstSeed = String(randomInt(1000, 2 ** 31))] = process.argv.slice(2);
if (![count, firstSeed].every((number) => /^[1-9]\d*$/.test(number))) {
  fail("Give how many histories to try, and then their first seed if you want to repeat a run.");
}
// Say what is missing before anything is made.
postgresTool("record_histories.py");
setUpRust();

const folder = mkdtempSync(join(tmpdir(), "histories-"));
for (const recorder of ["record_histories.py", "record_sessions.py", "record_query.py"]) {
  say(`Running ${recorder} on ${count} histories from seed ${firstSeed}`);
  const [program, args] = postgresTool(recorder, folder, firstSeed, count);
  run(program, ...args);
}
say("Comparing the server's pages with the model's");
process.env.COMPACTIFY_HISTORIES = folder;
if (!attempt("cargo", "test", "-p", "compactify", "--test", "model", "histories::")) {
  fail(`The model differs from the server. The recordings are in ${folder}.`);
}
rmSync(folder, { recursive: true });
