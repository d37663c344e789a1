// Puts a figure's scenes on its canvases, at the size, density and colours that they have now.

import type { FigureHandle } from "../../wasm/compactify.js";
import type { Surroundings } from "./surroundings.js";

export class Easel {
  readonly #frame: HTMLElement;
  readonly #surroundings: Surroundings;
  #paintedUnder = "";

  constructor(frame: HTMLElement, surroundings: Surroundings) {
    this.#frame = frame;
    this.#surroundings = surroundings;
  }

  /** Only in the midst of an animation is it worth painting no more than the `changes`. */
  paint(figure: FigureHandle, changes: boolean): void {
    const canvases = this.#canvases();
    if (!changes) {
      figure.restyle(...this.#surroundings.look());
      this.#paintedUnder = this.#conditions();
    }
    for (const { canvas, pane, width, density } of canvases) {
      figure.paint(canvas, pane, width, density);
    }
  }

  get isStale(): boolean {
    return this.#paintedUnder !== this.#conditions();
  }

  #canvases(): { canvas: HTMLCanvasElement; pane: number; width: number; density: number }[] {
    const all = [...this.#frame.querySelectorAll("canvas")].map((canvas, index) => ({
      canvas,
      pane: Number(canvas.dataset.pane ?? index),
      width: canvas.clientWidth,
      density: this.#surroundings.densityOf(canvas),
    }));
    // A hidden slide is laid out at zero size.
    return all.filter(({ width }) => width > 0);
  }

  #conditions(): string {
    const sizes = this.#canvases().map(({ width, density }) => [width, density]);
    return [this.#surroundings.look(), sizes].join();
  }
}
