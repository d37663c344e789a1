// Writes the post again as plain Markdown with stills, for where no script can run.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import remarkStories from "compactify/remark";
import { remark } from "remark";
import remarkFrontmatter from "remark-frontmatter";

const path = "github/README.md";
const value = await readFile("src/pages/index.md");
const options = { stills: "stills", attributes: { theme: "light" } };
const post = await remark()
  .use(remarkFrontmatter)
  .use(remarkStories, options)
  .process({ path, value });
await mkdir("github", { recursive: true });
await writeFile(path, String(post));
