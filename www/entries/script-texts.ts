/** Put in by the build. */
declare const SCRIPT_TEXTS: Record<string, string>;

/** Each classic script by its file's name, so that a bundled figure can be saved as one file. */
export const texts: Record<string, string> = SCRIPT_TEXTS;
