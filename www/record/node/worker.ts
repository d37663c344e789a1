// The thread in which PGlite runs under Node.

import { parentPort } from "node:worker_threads";
import { pageinspect } from "@electric-sql/pglite/contrib/pageinspect";
import { pg_freespacemap } from "@electric-sql/pglite/contrib/pg_freespacemap";
import { pg_visibility } from "@electric-sql/pglite/contrib/pg_visibility";
import { engine } from "../pglite/engine.js";

const answer = engine({
  extensions: { pageinspect, pg_freespacemap, pg_visibility },
});
parentPort?.on("message", async (request) => parentPort?.postMessage(await answer(request)));
