// A classic script finds the others beside itself. Even from file://, it may load them by a tag.

import { type Encoders, FULL_SCRIPT, loader } from "./loader.js";
import { shared } from "./shared.js";

/** The build names the script, and wraps it in this function, which can thus tell its own text. */
declare const SCRIPT_FILE: string;
declare const compactifyScript: () => void;
/** The global of dist/compactify-encoders.js. */
declare const compactifyEncoders: Encoders | undefined;

const ENCODERS = "compactify-encoders.js";
const { src, nonce } = (document.currentScript ?? {}) as Partial<HTMLScriptElement>;

const present = shared("scripts", () => new Map<string, { run: () => void; src?: string }>());
const loading = shared("loading", () => new Map<string, Promise<HTMLScriptElement>>());
if (!present.has(SCRIPT_FILE)) present.set(SCRIPT_FILE, { run: compactifyScript, src });

loader.urlOf = (file) => {
  const url = present.get(file)?.src ?? (src && new URL(file, src).href);
  return url?.startsWith("http") ? url : undefined;
};
loader.has = (file) =>
  loadScript(file).then(
    () => true,
    () => false,
  );
loader.textOf = async (file) => {
  await loadScript(file);
  return `(${present.get(file)?.run})();\n`;
};
loader.runFullScript = () => loadScript(FULL_SCRIPT);
loader.encoders = async () => {
  await loadBeside(ENCODERS, "Animations need", () => typeof compactifyEncoders !== "undefined");
  return compactifyEncoders as Encoders;
};

function loadScript(file: string): Promise<void> {
  return loadBeside(file, "This needs", () => present.has(file));
}

/** Some hosts answer for a missing file with a page of their own, so only `hasRun` can tell. */
async function loadBeside(file: string, need: string, hasRun: () => boolean): Promise<void> {
  if (hasRun()) return;
  const loaded = loading.get(file) ?? addScript(file);
  loading.set(file, loaded);
  const script = await loaded;
  if (hasRun()) return;
  script.remove();
  // The file may be there at the next try.
  loading.delete(file);
  const place = src ? SCRIPT_FILE : "this file";
  throw new Error(`${need} ${file} of the package's dist folder, beside ${place}.`);
}

/** Resolves once it has run or failed. */
function addScript(file: string): Promise<HTMLScriptElement> {
  const script = document.createElement("script");
  return new Promise((resolve) => {
    const done = (): void => resolve(script);
    const url = new URL(file, src || document.baseURI);
    document.head.append(Object.assign(script, { src: url, nonce, onload: done, onerror: done }));
  });
}
