// Puts a figure's scenes on its canvases, at the size, density and colours that they have now.

import type { FigureHandle } from "../../wasm/compactify.js";
import type { Surroundings } from "./surroundings.js";

interface Pane {
  canvas: HTMLCanvasElement;
  pane: number;
  width: number;
  density: number;
}

/** As `Room` in the Rust: the height for a picture, and the size of its smallest text. */
export type Room = [height: number, leastText: number];

type Conditions = [Pane[], [...ReturnType<Surroundings["look"]>, ...Room]];

export class Canvases {
  readonly #frame: HTMLElement;
  readonly #surroundings: Surroundings;
  #conditions: Conditions | undefined;

  constructor(frame: HTMLElement, surroundings: Surroundings) {
    this.#frame = frame;
    this.#surroundings = surroundings;
  }

  paint(figure: FigureHandle, room: Room): void {
    this.#conditions = this.#measure(room);
    figure.restyle(...this.#conditions[1]);
    this.paintChanges(figure);
  }

  /** For the frames of an animation: paints only what has changed, and forces no layout. */
  paintChanges(figure: FigureHandle): void {
    for (const { canvas, pane, width, density } of this.#conditions?.[0] ?? []) {
      figure.paint(canvas, pane, width, density);
    }
  }

  clear(): void {
    this.#conditions = undefined;
  }

  areStale(room: Room): boolean {
    return JSON.stringify(this.#conditions) !== JSON.stringify(this.#measure(room));
  }

  #measure(room: Room): Conditions {
    const panes = [...this.#frame.querySelectorAll("canvas")].map((canvas, index) => ({
      canvas,
      pane: Number(canvas.dataset.pane ?? index),
      width: canvas.clientWidth,
      density: this.#surroundings.densityOf(canvas),
    }));
    // A hidden slide is laid out at zero size.
    return [panes.filter(({ width }) => width > 0), [...this.#surroundings.look(), ...room]];
  }
}
