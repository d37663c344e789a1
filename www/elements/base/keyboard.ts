// Who gets a key: one of a figure's controls, the figure on stage, or the page around it.

import { handedOn } from "../../controls/fields.js";
import { shared } from "../../scripts/shared.js";

type Direction = "clickOn" | "clickBack";

interface Performer extends HTMLElement {
  /** Whether it fills the screen, is a slide by its attribute, or neither. */
  readonly staging: "screen" | "slide" | undefined;
  clicked(key: Direction): boolean;
}

const DIRECTIONS: Record<string, Direction> = {
  PageDown: "clickOn",
  ArrowRight: "clickOn",
  ArrowDown: "clickOn",
  " ": "clickOn",
  PageUp: "clickBack",
  ArrowLeft: "clickBack",
  ArrowUp: "clickBack",
};
const TYPING = 'textarea, input:not([type="range"], [type="radio"], [type="checkbox"])';

const performers = new Set<Performer>();
/** Someone who has tabbed to a control means its arrow keys. Someone who clicked it does not. */
let hasTabbed = false;

function clicked(): void {
  hasTabbed = false;
}

/** One script decides for all the figures of a page, since they share one clicker. */
export const followClicker = shared("clicker", () => listenFor);

function listenFor(figure: Performer, follows: boolean): void {
  performers[follows ? "add" : "delete"](figure);
  // They capture, so that a figure has its turn before the deck.
  const listen = performers.size > 0 ? addEventListener : removeEventListener;
  listen("keydown", pressed as EventListener, true);
  listen("pointerdown", clicked, true);
}

function pressed(event: KeyboardEvent): void {
  hasTabbed ||= event.key === "Tab";
  const direction = DIRECTIONS[event.key];
  if (!direction || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (isForControl(event)) return;

  const all = [...performers];
  const alone = all.find((figure) => figure.staging === "screen");
  const onStage = alone ? [alone] : all.filter(isOnStage);
  if (direction === "clickBack") onStage.reverse();
  if (onStage.some((figure) => figure.clicked(direction)) || alone) {
    // A picture that was clicked would now get the keyboard's focus ring, for all the hall to see.
    const [target] = event.composedPath();
    if (target instanceof HTMLCanvasElement && !hasTabbed) target.blur();
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (onStage.length > 0) {
    handedOn.add(event);
  }
}

function isForControl(event: KeyboardEvent): boolean {
  const path = event.composedPath();
  const [target] = path;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches(TYPING) || target.isContentEditable) return true;
  const isInFigure = path.some((node) => performers.has(node as Performer));
  if (!isInFigure && target.closest("select, dialog")) return true;
  if (target.tabIndex < 0 || event.key.startsWith("Page")) return false;
  return hasTabbed || !(isInFigure || target.closest(".reveal"));
}

function isOnStage(figure: Performer): boolean {
  const deck = figure.closest(".reveal");
  if (deck) {
    const isShown = figure.closest("section")?.matches(".present:not(.stack:not(.present) > *)");
    const isAway = deck.matches(".overview, .paused") || figure.closest(".fragment:not(.visible)");
    return isShown === true && !isAway;
  }
  if (figure.staging !== "slide" || !figure.checkVisibility({ visibilityProperty: true }))
    return false;
  const { top, bottom, left, right } = figure.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return x > 0 && x < innerWidth && y > 0 && y < innerHeight;
}

/** The page sees only the element, so it would take typing in there for its own shortcuts. */
export function keepOwnKeys(root: ShadowRoot): void {
  const keep = (event: Event): void => {
    const { key, target, ctrlKey, metaKey } = event as KeyboardEvent;
    if (!(target instanceof Element) || handedOn.has(event) || ctrlKey || metaKey) return;
    const isOurs = target.matches(`${TYPING}, select`)
      ? key !== "Tab" && key !== "Escape"
      : target.matches("input, button, summary") &&
        (key === " " || key === "Enter" || (target.matches("input") && key.startsWith("Arrow")));
    if (isOurs) event.stopPropagation();
  };
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, keep);
}
