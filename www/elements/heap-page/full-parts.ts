// What the element shows of real pages. A light script borrows it from the full one.

export { columnsAndBytes } from "./bytes.js";
export { doubts } from "./doubts.js";
export { opener, origin } from "./opener.js";
export { checker } from "./prediction.js";
export { SourceFile } from "./source-file.js";
