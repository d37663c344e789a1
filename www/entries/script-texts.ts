/** Put in by the build, as JSON. */
declare const SCRIPT_TEXTS: string;

/** Each classic script by its file's name, so that a bundled figure can be saved as one file. */
export const texts: Record<string, string> = JSON.parse(SCRIPT_TEXTS);
