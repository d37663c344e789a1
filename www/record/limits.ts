// What one story can hold. The reader, in crate/src/story, keeps to the same numbers.

export const MAX_STEPS = 1000;
export const MAX_SESSIONS = 16;
/** Of the table, at any one step. */
export const MAX_BLOCKS = 256;
/** Of all its B-trees together. */
export const MAX_INDEX_BLOCKS = 1024;
/** Over all steps. A page counts again each time that it changes. */
export const MAX_CHANGED_PAGES = 4096;
/** Of the story's body, before it is packed. */
export const MAX_BYTES = 64 * 2 ** 20;
/** In all the lists of the body together. */
export const MAX_LIST_ITEMS = 1_000_000;

/** The rows of a result and the notices of a statement that are kept. */
export const KEPT_ROWS = 20;
export const KEPT_NOTICES = 20;
/** The distinct values that the server is asked to print. Further ones show as hex. */
export const KEPT_VALUES = 2000;
/** The characters of one printed value that are kept. */
export const KEPT_CHARACTERS = 200;

/** For one statement. VACUUM alone may wait five seconds for the lock to cut a file short. */
export const DEFAULT_TIMEOUT_SECONDS = 15;

export const grouped = (count: number): string => count.toLocaleString("en");
