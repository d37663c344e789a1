// dist/compactify-encoders.js, which is loaded for the first export of an animation.

export { encodeGif } from "./gif.js";
export { encodeVideo } from "./video.js";
