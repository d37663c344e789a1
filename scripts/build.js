// npm run build [-- --quick]

import { parseArgs } from "node:util";
import { build } from "./build/all.js";

const { values } = parseArgs({ options: { quick: { type: "boolean" } } });
await build(values.quick ? "quick" : "release");
