// npm run accept: takes today's pictures as the right ones, and updates the docs' tables.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build/all.js";
import { readDeclarations } from "./build/declarations.js";
import { docsWithTables } from "./build/docs.js";
import { say } from "./shell.js";

await build("quick");
say("Writing the tables of attributes in docs/");
for (const { path, expected } of docsWithTables(readDeclarations())) writeFileSync(path, expected);

say("Drawing test/pictures/");
// A variable, so that `tsc` does not follow the import into the tests.
const subjects = "../test/pictures.js";
const { folder, pictures, SUBJECTS } = await import(subjects);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const name of Object.keys(SUBJECTS)) {
  for (const [file, svg] of pictures(name)) writeFileSync(join(folder, file), svg);
}
