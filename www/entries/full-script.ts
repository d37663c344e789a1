// dist/compactify.js: the elements, and the API as the global `compactify`, in one classic script.

import "../scripts/classic-loader.js";
import "./all-elements.js";
import * as api from "../index.js";
import { shared } from "../scripts/shared.js";

// A second copy must not replace an API that is in use.
Object.assign(globalThis, { compactify: shared("api", () => api) });
