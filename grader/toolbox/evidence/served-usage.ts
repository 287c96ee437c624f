import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { plural } from "../../../fixtures/text.ts";
import { CheckFailure, type Finding } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import { inputTokensOf } from "./model-calls.ts";

export interface UsageTotals {
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

/** What the API would bill for these calls. One that was refused or cut off costs nothing. */
export function servedUsage(calls: ModelCall[]): UsageTotals {
  return {
    requests: calls.filter(({ usage }) => usage).length,
    inputTokens: inputTokensOf(calls),
    outputTokens: calls.reduce((sum, { usage }) => sum + (usage?.outputTokens ?? 0), 0),
  };
}

/** Fails unless `reported` is what the API served. `subject` starts the sentence: "The usage". */
export function expectServedUsage(
  reported: UsageTotals | undefined,
  calls: ModelCall[],
  { subject, ...where }: { subject: string } & Pick<Finding, "file" | "advice">,
): void {
  const served = inWords(servedUsage(calls));
  const found = reported?.requests === undefined ? show(reported) : inWords(reported);
  if (found === served) return;
  throw new CheckFailure({
    expected: `${subject} is what the API served: ${served}.`,
    happened: `It was ${found}.`,
    ...where,
  });
}

function inWords({ requests, inputTokens, outputTokens }: UsageTotals): string {
  return `${plural(requests, "request")}, ${inputTokens} input tokens and ${outputTokens} output tokens`;
}
