/** The grader refuses a larger file too. */
export const MAX_FILE_CHARS = 2 * 2 ** 20;
/** How many files the editor lists for one step. */
export const MAX_FILES = 200;
export const MAX_NAME_CHARS = 200;
export const MAX_MESSAGE_CHARS = 100_000;
