// A classic script with one figure. The build adds that figure's element.

import "../scripts/classic-loader.js";
import { FIGURES } from "../api/figures.js";
import { messageOf } from "../api/message.js";
import { showBanner } from "../elements/base/banner.js";
import { documentParsed } from "../elements/base/start.js";
import { ensureDefined } from "../scripts/full-script.js";

/** By then the page's other scripts have run, so a tag that is still unknown has none. */
async function defineOtherFigures(): Promise<void> {
  await documentParsed();
  for (const tag of Object.keys(FIGURES).filter((tag) => document.querySelector(tag))) {
    await ensureDefined(tag).catch((error: unknown) => {
      throw new Error(`This page has a <${tag}>. ${messageOf(error)}`);
    });
  }
}

defineOtherFigures().catch((error: unknown) => showBanner(messageOf(error)));
