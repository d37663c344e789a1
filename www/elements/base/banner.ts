// A message for which there is no figure to show it.

import { html, render } from "lit/html.js";
import { button } from "../../controls/fields.js";
import { sheetsWith } from "../../controls/sheets.js";
import styles from "./banner.css";

let banner: HTMLElement | undefined;

export function showBanner(message: string, action?: unknown): void {
  hideBanner();
  banner = document.createElement("div");
  const root = banner.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = sheetsWith(styles);
  render(
    html`<div class="screen"><div class="notice" role="alert">
      <p>${message}</p>${action}${button("Close", hideBanner)}
    </div></div>`,
    root,
  );
  document.body.append(banner);
}

export function hideBanner(): void {
  banner?.remove();
}
