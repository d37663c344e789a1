/** Put in by the build. */
declare const SCRIPT_SOURCE: string;

/** All of dist/compactify.js, for saving a figure as one HTML file. */
export const scriptText: string = SCRIPT_SOURCE;
