import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

export const recordingPath = (name) =>
  fileURLToPath(new URL(`../recordings/${name}`, import.meta.url));
export const recording = (name) => readFileSync(recordingPath(name));
export const recordedCases = (name) => JSON.parse(gunzipSync(recording(`${name}.json.gz`)));
export const recordedCase = (postgres, name) =>
  recordedCases(`pages-pg${postgres}`).find((recorded) => recorded.name === name);
export const queryCase = (postgres, name) =>
  recordedCases(`query-pg${postgres}`).find((recorded) => recorded.name === name);
