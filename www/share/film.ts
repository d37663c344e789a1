// A figure's animation, frame by frame on a canvas of one size.

import type { FigureHandle } from "../wasm/compactify.js";

export interface Film {
  context: CanvasRenderingContext2D;
  /** Frames per second. */
  rate: number;
  /** Paints the moment at this share of the whole. */
  show(share: number): void;
  /** Paints each frame in turn, and yields for how many seconds it stands. */
  frames(): AsyncIterable<number>;
}

export interface Progress {
  /** Gets the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

const FORMATS = {
  gif: { rate: 12.5, width: undefined, screen: undefined },
  video: { rate: 30, width: 1280, screen: [1920, 1080] },
} as const;
const SECONDS_HELD = { first: 1, last: 2 };

/** Moves the figure's player. The caller puts it back. */
export function filmOf(figure: FigureHandle, format: "gif" | "video", progress: Progress): Film {
  const player = figure.player();
  if (!player?.steps) throw new Error("There is nothing to play yet, and so nothing to film.");
  const { rate, width, screen } = FORMATS[format];
  const last = Math.ceil((player.seconds / player.speed) * rate);

  // A long caption makes a taller picture. The film must have room for the tallest.
  let [across, down] = [0, 0];
  for (let frame = 0; frame <= last; frame += Math.ceil(last / 200)) {
    figure.drive({ seek: 1 - frame / last });
    const [posterWidth = 0, posterHeight = 0] = figure.poster_size(width);
    [across, down] = [posterWidth, Math.max(down, posterHeight)];
  }
  const [poster, canvas] = [document.createElement("canvas"), document.createElement("canvas")];
  [canvas.width, canvas.height] = screen ?? [across, down];
  const density = Math.min(canvas.width / across, canvas.height / down);
  const left = Math.round((canvas.width - across * density) / 2);
  const top = Math.round((canvas.height - down * density) / 2);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser has no 2D canvas.");

  function show(share: number): void {
    figure.drive({ seek: share });
    figure.finish_work();
    figure.paint_poster(poster, width, density);
    // Its corner has the colour of the paper.
    context?.drawImage(poster, 1, 1, 1, 1, 0, 0, canvas.width, canvas.height);
    context?.drawImage(poster, left, top);
  }

  async function* frames(): AsyncIterable<number> {
    for (let frame = 0; frame <= last; frame++) {
      progress.signal?.throwIfAborted();
      show(frame / last);
      yield frame === 0 ? SECONDS_HELD.first : frame === last ? SECONDS_HELD.last : 1 / rate;
      progress.onProgress?.(frame / last);
      await nextTask();
    }
  }
  return { context, rate, show, frames };
}

/** Lets the page breathe. A timer would crawl while the tab is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
