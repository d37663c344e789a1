// `compactify/elements`, where it is known that there is a DOM.

import "../scripts/module-loader.js";
import "./all-elements.js";
