// npm run verify-heapam: has a real server judge the pages that our own algorithms leave.

import { join } from "node:path";
import { build } from "./build/all.js";
import { postgresTool } from "./postgres.js";
import { run, say } from "./shell.js";

// Say what is missing before the build, not after it.
postgresTool("verify_pages.py");
await build();
say("Reading compacted pages back through PostgreSQL");
run(process.execPath, join("bench", "compaction-verify.js"));
