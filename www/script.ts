// dist/compactify.js: the elements, and the API as the global `compactify`, in one classic script.

import "./elements/define.js";

export * from "./index.js";
