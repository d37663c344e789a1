// A property for each attribute: `tupleSize` for `tuple-size`.

import { FIGURES, type FigureTag } from "../../api/figures.js";

type Camel<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<Camel<Rest>>}`
  : Name & string;
type Names<Tag extends FigureTag> = (typeof FIGURES)[Tag];

export type Properties<Tag extends FigureTag> = {
  [Name in Names<Tag>["values"][number] | "theme" | "controls" as Camel<Name>]: string | null;
} & { [Name in Names<Tag>["flags"][number] | "presenter" as Camel<Name>]: boolean };

export function propertyFor(attribute: string): string {
  return attribute.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function reflectAttributes(prototype: HTMLElement, tag: FigureTag): void {
  const flags: string[] = [...FIGURES[tag].flags, "presenter"];
  for (const name of [...FIGURES[tag].values, "theme", "controls", ...flags]) {
    const isFlag = flags.includes(name);
    Object.defineProperty(prototype, propertyFor(name), {
      get(this: HTMLElement) {
        return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
      },
      set(this: HTMLElement, value: unknown) {
        // Frameworks pass a bare attribute on as the empty string.
        if (isFlag) this.toggleAttribute(name, value === "" || Boolean(value));
        else if (value === null || value === undefined) this.removeAttribute(name);
        else this.setAttribute(name, String(value));
      },
    });
  }
}
