/** What a figure has to follow besides its attributes: its size and the reader's preferences. */
export class Surroundings {
  readonly #host: HTMLElement;
  readonly #changed: () => void;
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #watching: AbortController | undefined;

  constructor(host: HTMLElement, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
  }

  get dark(): boolean {
    const theme = this.#host.getAttribute("theme");
    return theme === "dark" || (theme !== "light" && this.#dark.matches);
  }

  get calm(): boolean {
    return this.#calm.matches;
  }

  watch(): void {
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    // Painting within the observer's callback would resize what it observes, which is an error.
    const sizes = new ResizeObserver(() => requestAnimationFrame(this.#changed));
    sizes.observe(this.#host);
    signal.addEventListener("abort", () => sizes.disconnect());
    this.#dark.addEventListener("change", this.#changed, { signal });
    this.#calm.addEventListener("change", this.#changed, { signal });
    // Zooming changes the density of pixels without always changing the element's size.
    addEventListener("resize", this.#changed, { signal });
  }

  stop(): void {
    this.#watching?.abort();
  }
}
