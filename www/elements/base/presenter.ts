// One figure as a slide: in the element's own box, or on the whole screen.

import { html, render } from "lit/html.js";
import type { Room } from "./canvases.js";

/** A slide is laid out at the first of these at which it fits, and then scaled to the screen. */
const WIDTHS = [720, 864, 960, 1080, 1280];
/** No text on a slide is smaller than this share of its height. */
const LEAST_TEXT = 1 / 45;
/** What a caption and a player take, with a margin for the page's own bars. */
const AROUND_PICTURE = { slide: 190, page: 245 };

export class Presenter {
  readonly #host: HTMLElement;
  readonly #screen: HTMLElement;
  readonly #frame: HTMLElement;
  readonly #changed: () => void;
  /** The size of the screen that the frame was laid out for. */
  #laidOutFor = "";
  #scale = 1;
  /** The element's own, while it has one of ours. */
  #minHeight: string | undefined;

  constructor(host: HTMLElement, screen: HTMLElement, frame: HTMLElement, changed: () => void) {
    this.#host = host;
    this.#screen = screen;
    this.#frame = frame;
    this.#changed = changed;
    render(
      html`<button type="button" class="leave" @click=${this.leave}>Leave (Esc)</button>`,
      screen,
    );
    for (const type of ["fullscreenchange", "toggle"])
      screen.addEventListener(type, this.#switched);
  }

  get fillsScreen(): boolean {
    return this.#screen.matches(":is(:fullscreen, :popover-open)");
  }

  get isOn(): boolean {
    return this.#host.hasAttribute("presenter") || this.fillsScreen;
  }

  async enter(): Promise<void> {
    if (this.fillsScreen) return;
    // The figure leaves the flow, and the page behind it should not lose its place.
    this.#minHeight ??= this.#host.style.minHeight;
    this.#host.style.minHeight = `${this.#host.offsetHeight}px`;
    try {
      await this.#screen.requestFullscreen();
    } catch {
      // Without a click, in a frame and on an iPhone, the window is all that there is to fill.
      this.#screen.popover = "auto";
      this.#screen.showPopover();
    }
    this.#changed();
    // The button that was pressed is hidden now.
    this.#screen.tabIndex = -1;
    this.#screen.focus({ preventScroll: true });
  }

  readonly leave = (): void => {
    if (this.#screen.matches(":fullscreen")) void document.exitFullscreen();
    else if (this.#screen.popover) this.#screen.hidePopover();
  };

  /** Takes back what filling the screen changed. */
  restore(): void {
    if (this.#minHeight === undefined) return;
    this.#screen.popover = null;
    this.#screen.removeAttribute("tabindex");
    this.#host.style.minHeight = this.#minHeight;
    this.#minHeight = undefined;
    this.layOut();
  }

  /** Before the canvases are measured. */
  layOut(): void {
    this.#screen.classList.toggle("presenting", this.isOn);
  }

  get room(): Room {
    // A frame's height may follow the figure's, and must not be followed in turn.
    const visible = self === top ? document.documentElement.clientHeight : Number.POSITIVE_INFINITY;
    if (!this.isOn) return [visible - AROUND_PICTURE.page, 0];
    const height = this.#screen.clientHeight / this.#scale;
    return [height - AROUND_PICTURE.slide, Math.ceil(height * LEAST_TEXT)];
  }

  /** After the canvases have their heights. It calls `paint` whenever it changes their room. */
  fit(paint: () => void): void {
    const { clientWidth, clientHeight } = this.#screen;
    const size = this.isOn && clientHeight > 0 ? `${clientWidth} ${clientHeight}` : "";
    const { style } = this.#frame;
    const scale = (scale: number): void => {
      // In the steps in which `Surroundings` tells densities apart.
      this.#scale = Math.max(Math.floor(scale * 50), 1) / 50;
      style.scale = `${this.#scale}`;
      style.setProperty("--least", `${this.room[1]}px`);
      paint();
    };
    const overflows = (): boolean => this.#frame.offsetHeight * this.#scale > clientHeight;
    if (size !== this.#laidOutFor) {
      this.#laidOutFor = size;
      if (!size) {
        style.cssText = "";
        paint();
      }
      for (const width of size ? WIDTHS : []) {
        style.width = `${width}px`;
        scale(clientWidth / width);
        if (!overflows()) break;
      }
    }
    // It only ever shrinks from there. Following each change of height would make the picture pump.
    if (size && overflows()) {
      const fitting = clientHeight / this.#frame.offsetHeight;
      style.width = `${Math.min(clientWidth / fitting, 1400)}px`;
      scale(fitting);
    }
  }

  readonly #switched = (): void => {
    if (!this.fillsScreen) this.restore();
    this.#changed();
    if (!this.fillsScreen) {
      this.#frame
        .querySelector<HTMLElement>(".links > :last-child")
        ?.focus({ preventScroll: true });
    }
  };
}
