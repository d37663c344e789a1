// dist/compactify.js: the elements, and the API as the global `compactify`, in one classic script.

import "./elements/define.js";
import { type Encoders, extras } from "./share/extras.js";

export * from "./index.js";

/** The build wraps the script in this function, which can thus tell its own text. */
declare const compactifyScript: () => unknown;
/** The global of dist/compactify-encoders.js. */
declare const compactifyEncoders: Encoders | undefined;

const ENCODERS = "compactify-encoders.js";
const { src, nonce } = (document.currentScript ?? {}) as Partial<HTMLScriptElement>;

extras.scriptUrl = src?.startsWith("http") ? src : undefined;
extras.scriptText = async () => `var compactify=(${compactifyScript})();\n`;
extras.encoders = async () => {
  if (typeof compactifyEncoders === "undefined") await loadBeside(ENCODERS);
  return compactifyEncoders as Encoders;
};

function loadBeside(name: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    Object.assign(script, { src: new URL(name, src || document.baseURI), nonce, onload: resolve });
    script.onerror = () => {
      script.remove();
      reject(
        new Error(
          `Animations need ${name} of the package's dist folder, beside ${src ? "compactify.js" : "this file"}.`,
        ),
      );
    };
    document.head.append(script);
  });
}
