/** The grader refuses a larger file too. */
export const MAX_FILE_CHARS = 2 * 2 ** 20;
export const MAX_MESSAGE_CHARS = 100_000;
