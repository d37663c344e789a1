// Builds the package when another project installs it, from a git URL or from this folder.
//
// npm also runs this hook whenever it works in the checkout itself: for `npm ci`, for `npx`, and for
// its own `npm install` in a git dependency's clone. None of those needs a build.

import { realpathSync } from "node:fs";
import { build } from "./build/all.js";
import { root } from "./shell.js";

const project = process.env.npm_config_local_prefix ?? root;
if (realpathSync(project) !== realpathSync(root)) await build();
