import fields from "./fields.css";
import layout from "./layout.css";
import player from "./player.css";
import presenter from "./presenter.css";
import results from "./results.css";
import share from "./share.css";
import theme from "./theme.css";

const sheets = new Map<string, CSSStyleSheet>();

/** The shared styles, with `own` among them. Adopted sheets are parsed once, and a strict CSP allows them. */
export function sheetsWith(own: string): CSSStyleSheet[] {
  return [theme, layout, fields, player, results, own, share, presenter].map((css) => {
    let sheet = sheets.get(css);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      sheets.set(css, sheet);
    }
    return sheet;
  });
}
