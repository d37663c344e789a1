import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from "mediabunny";
import type { Film } from "../film.js";

/** H.264 in MP4, which Keynote and PowerPoint play. Where a browser cannot encode that, WebM. */
export async function encodeVideo(film: Film): Promise<Blob> {
  const { canvas } = film.context;
  const [{ width, height }, quality] = [canvas, new Quality("high")];
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], {
    width,
    height,
    quality,
  });
  if (!codec) {
    throw new Error(
      "This browser cannot encode video here. It needs WebCodecs, and https or a file.",
    );
  }
  const format =
    codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality });
  output.addVideoTrack(source, { frameRate: film.rate });
  await output.start();
  try {
    // Slide programs want a constant rate, so a frame that is held is repeated.
    let frame = 0;
    for await (const seconds of film.frames()) {
      const end = frame + Math.round(seconds * film.rate);
      while (frame < end) await source.add(frame++ / film.rate, 1 / film.rate);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer ?? ""], { type: format.mimeType });
}
