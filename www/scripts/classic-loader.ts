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
const loading = shared("loading", () => new Map<string, Promise<unknown>>());
if (!present.has(SCRIPT_FILE)) present.set(SCRIPT_FILE, { run: compactifyScript, src });

loader.urlOf = (file) => {
  const url = present.get(file)?.src ?? (src && new URL(file, src).href);
  return url?.startsWith("http") ? url : undefined;
};
loader.textOf = async (file) => {
  if (!present.has(file)) await loadBeside(file, "This needs");
  return `(${present.get(file)?.run})();\n`;
};
loader.runFullScript = () => loadBeside(FULL_SCRIPT, "This needs");
loader.encoders = async () => {
  if (typeof compactifyEncoders === "undefined") await loadBeside(ENCODERS, "Animations need");
  return compactifyEncoders as Encoders;
};

function loadBeside(file: string, need: string): Promise<unknown> {
  const load = (resolve: (loaded: unknown) => void, reject: (error: Error) => void): void => {
    const script = document.createElement("script");
    Object.assign(script, { src: new URL(file, src || document.baseURI), nonce, onload: resolve });
    script.onerror = () => {
      script.remove();
      // The file may be there at the next try.
      loading.delete(file);
      const place = src ? SCRIPT_FILE : "this file";
      reject(new Error(`${need} ${file} of the package's dist folder, beside ${place}.`));
    };
    document.head.append(script);
  };
  const loaded = loading.get(file) ?? new Promise(load);
  loading.set(file, loaded);
  return loaded;
}
