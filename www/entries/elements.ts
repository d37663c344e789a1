// `compactify/elements`: registers the elements. Sites that render on a server import it there too.

import { extras } from "./share/extras.js";

export type {} from "./elements/define.js";

extras.encoders = () => import("./share/encoders/index.js");
extras.scriptText = async () => (await import("./share/script-text.js")).scriptText;

if (typeof customElements !== "undefined") await import("./elements/define.js");
