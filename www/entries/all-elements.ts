// The list of the elements. Each defines itself, unless another script on the page came first.

import { currentCore, init } from "../api/core.js";
import "../elements/heap-page/element.js";
import "../elements/tid-store/element.js";
import "../elements/compaction-map/element.js";
import "../elements/store-race/element.js";
import "../elements/vacuum/element.js";
import "../elements/catalog-scan/element.js";
import "../elements/story/element.js";
import { sendOn } from "../elements/base/send-on.js";
import { offerToLightScripts } from "../scripts/full-script.js";
import { exportFigure } from "../share/export.js";

offerToLightScripts({ loadCore: () => init().then(currentCore), exportFigure, sendOn });
