// `compactify/elements`: registers the elements. Sites that render on a server import it there too.

export type {} from "./elements/define.js";

if (typeof customElements !== "undefined") await import("./elements/define.js");
