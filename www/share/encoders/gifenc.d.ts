// The part of gifenc that we use. It brings no types of its own.
declare module "gifenc/dist/gifenc.esm.js" {
  type Palette = number[][];
  interface FrameOptions {
    palette?: Palette;
    delay: number;
    dispose: number;
    transparent: boolean;
    transparentIndex: number;
  }
  export function quantize(rgba: Uint8ClampedArray, colors: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
