export const EXIT = { passed: 0, notPassed: 1, wrongCall: 2, graderFault: 3, interrupted: 130 };

/** The command was called wrongly. Its message says what is valid. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
