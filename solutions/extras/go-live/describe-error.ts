/**
 * An error's class, status and code, and those of its cause: "BadRequestError 400 invalid_value".
 * Its message is left out, because providers and databases quote the input that they refuse.
 */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const { status, code, error: wrapped }: Record<string, unknown> = { ...error };
  const description = [error.constructor.name, status, code].filter(Boolean).join(" ");
  // The SDK keeps the cause of a guardrail's or a tool's failure in `error`.
  const cause = error.cause ?? wrapped;
  return cause instanceof Error ? `${description}, from ${describeError(cause)}` : description;
}
