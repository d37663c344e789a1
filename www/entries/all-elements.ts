// The list of the elements. Each defines itself, unless another script on the page came first.

import { currentCore, init } from "../api/core.js";
import "../elements/heap-page/element.js";
import "../elements/tid-store/element.js";
import "../elements/compaction-map/element.js";
import "../elements/store-race/element.js";
import "../elements/vacuum/element.js";
import "../elements/catalog-scan/element.js";
import "../elements/story/element.js";
import "../elements/tid-lookup/element.js";
import "../elements/tuple-order/element.js";
import { keepWork } from "../elements/base/keeper.js";
import { sendOn } from "../elements/base/send-on.js";
import * as heapParts from "../elements/heap-page/full-parts.js";
import { offerToLightScripts } from "../scripts/full-script.js";
import { shared } from "../scripts/shared.js";
import { exportFigure } from "../share/export.js";

offerToLightScripts({ loadCore: () => init().then(currentCore), exportFigure, sendOn, heapParts });
shared("keeper", keepWork);
