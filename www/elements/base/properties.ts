// A property for each attribute: `tupleSize` for `tuple-size`.

import { attributesOf, type FIGURES, type FigureTag, rolesOf } from "../../api/figures.js";

type Camel<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<Camel<Rest>>}`
  : Name & string;
type Names<Tag extends FigureTag> = (typeof FIGURES)[Tag];

export type Properties<Tag extends FigureTag> = {
  [Name in Exclude<Names<Tag>["values"][number], "step"> as Camel<Name>]: string | null;
} & { [Name in Names<Tag>["flags"][number] as Camel<Name>]: boolean };

function propertyFor(attribute: string): string {
  return attribute.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function reflectAttributes(prototype: HTMLElement, tag: FigureTag): void {
  // The property `step` is the step on show, and an element may define others itself.
  for (const name of attributesOf(tag).filter(
    (name) => name !== "step" && !Object.hasOwn(prototype, name),
  )) {
    const isFlag = rolesOf(tag).flags.includes(name);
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

/** What a script set before the element was defined hides the accessors. This passes it on to them. */
export function upgradeProperties(element: HTMLElement, tag: FigureTag): void {
  for (const property of attributesOf(tag).map(propertyFor)) {
    const own = Object.getOwnPropertyDescriptor(element, property);
    if (own && Reflect.deleteProperty(element, property)) Reflect.set(element, property, own.value);
  }
}
