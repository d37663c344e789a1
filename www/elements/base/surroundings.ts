/** In the order of `Theme::from_rgba`: paper, panel, rule, muted, text, accent, dead, kept. */
const PROBED = [
  ...["background-color", "border-top-color", "border-right-color", "border-bottom-color"],
  ...["color", "border-left-color", "outline-color", "text-decoration-color"],
];

/** What a figure follows besides its attributes: its size, its CSS, and the reader's preferences. */
export class Surroundings {
  readonly #screen: HTMLElement;
  readonly #probe = document.createElement("span");
  readonly #changed: () => void;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #watching: AbortController | undefined;

  constructor(screen: HTMLElement, changed: () => void) {
    this.#screen = screen;
    this.#changed = changed;
    const watcher = document.createElement("span");
    [this.#probe.className, watcher.className] = ["probe", "probe watcher"];
    watcher.addEventListener("transitionend", changed);
    screen.append(this.#probe, watcher);
  }

  get calm(): boolean {
    return this.#calm.matches;
  }

  /** Device pixels to the CSS pixel, counting the scale of a slide. */
  densityOf(canvas: HTMLCanvasElement): number {
    const scale = canvas.getBoundingClientRect().width / canvas.clientWidth;
    return devicePixelRatio * Math.min(Math.max(Math.round(scale * 50) / 50, 0.25), 4);
  }

  /** The colours as `0xrrggbbaa`, and the font family. */
  look(): [Uint32Array, string] {
    const style = getComputedStyle(this.#probe);
    const rgba = (property: string): number => {
      const numbers = style.getPropertyValue(property).match(/-?[\d.]+(e-?\d+)?/g) ?? [];
      const [red = 0, green = 0, blue = 0, alpha = 1] = numbers.map(Number);
      const bytes = Uint8ClampedArray.from([red, green, blue, alpha], (share) => share * 255);
      return new DataView(bytes.buffer).getUint32(0);
    };
    return [Uint32Array.from(PROBED, rgba), style.fontFamily];
  }

  watch(): void {
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    // Painting within the observer's callback would resize what it observes, which is an error.
    const soon = (): void => void requestAnimationFrame(this.#changed);
    const sizes = new ResizeObserver(soon);
    sizes.observe(this.#screen);
    signal.addEventListener("abort", () => sizes.disconnect());
    this.#calm.addEventListener("change", this.#changed, { signal });
    // Zooming, and a deck's scaling, change the density of pixels and not the element's size.
    addEventListener("resize", soon, { signal });
  }

  stop(): void {
    this.#watching?.abort();
  }
}
