import { type InputGuardrail, type ModelSettings, retryPolicies } from "@openai/agents";
import { APIError } from "openai";
import { retry, within } from "./retry";

/** These may pass. A 400 or a 401 would come back however often we asked. */
const TEMPORARY_STATUSES = [429, 500, 502, 503];
const REQUEST_TIMEOUT_MS = 20_000;

/** The SDK repeats only the request that failed, so no tool runs twice. */
export const STEADY_MODEL: ModelSettings = {
  timeoutMs: REQUEST_TIMEOUT_MS,
  retry: { maxRetries: 4, policy: retryPolicies.httpStatus(TEMPORARY_STATUSES) },
};

function isTemporary(error: unknown): boolean {
  return error instanceof APIError && TEMPORARY_STATUSES.includes(error.status);
}

/** A guardrail's classifier has a run of its own, which the desk's settings do not reach. */
export function steadyGuardrail(guardrail: InputGuardrail): InputGuardrail {
  return {
    ...guardrail,
    execute: (args) =>
      retry(() => within(REQUEST_TIMEOUT_MS, guardrail.execute(args)), isTemporary),
  };
}
