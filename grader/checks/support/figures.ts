// Holds the figures that a learner's code reports against the request log.
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { CheckFailure } from "../check.ts";
import { inputTokensOf } from "./model-calls.ts";
import { show } from "./text.ts";

export interface Served {
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

/** What the API would bill for. A refused request costs nothing. */
export function servedIn(calls: ModelCall[]): Served {
  const usages = calls.flatMap(({ usage }) => usage ?? []);
  return {
    requests: usages.length,
    inputTokens: inputTokensOf(calls),
    outputTokens: usages.reduce((sum, { outputTokens }) => sum + outputTokens, 0),
  };
}

/** Fails the check unless `reported` has each of the `actual` figures, under the same name. */
export function expectFigures(
  reported: unknown,
  actual: object,
  { what, file, advice }: { what: string; file: string; advice: string },
): void {
  const given: Record<string, unknown> = Object(reported);
  const wrong = Object.entries(actual).filter(([name, value]) => given[name] !== value);
  if (wrong.length === 0) return;
  const differences = Object.fromEntries(wrong.map(([name]) => [name, given[name]]));
  throw new CheckFailure({
    expected: `${what} matches what happened: ${show(actual)}.`,
    happened: `Yours had ${show(given === reported ? differences : reported)}.`,
    file,
    advice,
  });
}
