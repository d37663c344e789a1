// `compactify/elements`, where nothing is known. Bundlers get one of the two files beside it, since
// Vite before version 7 refuses a top-level await, and Rollup's chunks can deadlock on one.

export type {} from "./elements.browser.js";

if (typeof customElements !== "undefined") await import("./elements.browser.js");
