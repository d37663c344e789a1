// Records each script in gallery/ again, into the story beside it. Build first.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./shell.js";

const { record } = await import(pathToFileURL(join(root, "dist", "record.js")).href);
const gallery = join(root, "gallery");
for (const file of readdirSync(gallery).filter((name) => name.endsWith(".sql"))) {
  const story = await record(readFileSync(join(gallery, file), "utf8"));
  writeFileSync(join(gallery, file.replace(/sql$/, "story")), story);
}
