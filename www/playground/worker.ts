// The worker in which PGlite runs in a browser. Its first message is PGlite's files.

import { engine, type Request } from "../record/pglite/engine.js";
import type { PgliteFiles } from "./download.js";

/** Set by the build, which puts their archives beside this script. */
declare const EXTENSIONS: string[];

const extensions = Object.fromEntries(
  EXTENSIONS.map((name) => [name, new URL(`${name}.tar.gz`, import.meta.url)]),
);

self.onmessage = ({ data: files }: MessageEvent<PgliteFiles>) => {
  const answer = engine({ ...files, extensions });
  self.onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
};
