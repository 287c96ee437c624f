import { DataFileError } from "../fixtures/openai/data-file.ts";
import { UsageError } from "./errors.ts";

/** A script or a recording that cannot be used is the caller's mistake, and not the grader's. */
export function asUsageError<Value>(open: () => Value): Value {
  try {
    return open();
  } catch (error) {
    throw error instanceof DataFileError ? new UsageError(error.message) : error;
  }
}
