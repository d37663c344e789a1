// One figure as a slide: in the element's own box, or on the whole screen.

import { html, render } from "lit/html.js";

export class Presenter {
  readonly #host: HTMLElement;
  readonly #screen: HTMLElement;
  readonly #frame: HTMLElement;
  readonly #changed: () => void;
  /** The frame at its tallest. Following each change of height would make the picture pump. */
  #height = 0;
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

  /** After they have their heights. Tells whether the scale has changed. */
  fit(): boolean {
    const before = this.#frame.style.scale;
    this.#height = this.isOn ? Math.max(this.#height, this.#frame.offsetHeight) : 0;
    this.#frame.style.scale = this.#height > 0 ? `${this.#largestScale()}` : "";
    return this.#frame.style.scale !== before;
  }

  /** In the steps in which `Surroundings` tells densities apart. */
  #largestScale(): number {
    const { clientWidth, clientHeight } = this.#screen;
    const scale = Math.min(clientWidth / this.#frame.offsetWidth, clientHeight / this.#height);
    return Math.floor(scale * 50) / 50;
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
