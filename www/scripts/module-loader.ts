// A module leaves the others to the bundler, which splits them off.

import { loader } from "./loader.js";

loader.urlOf = () => undefined;
loader.has = async () => true;
loader.textOf = async (file) => (await import("../entries/script-texts.js")).texts[file] ?? "";
loader.runFullScript = () => import("../entries/elements.browser.js");
loader.encoders = () => import("../share/encoders/index.js");
