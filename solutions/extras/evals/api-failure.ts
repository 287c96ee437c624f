import { GuardrailExecutionError } from "@openai/agents";
import { APIError } from "openai";

/** Whether the API gave no answer, so that there is nothing to score. */
export function isApiFailure(error: unknown): boolean {
  return (error instanceof GuardrailExecutionError ? error.error : error) instanceof APIError;
}
