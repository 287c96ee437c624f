import { emptyPrompt } from "../../../fixtures/openai/inference/model-request.ts";
import { segmentsOf, tokensIn } from "../../../fixtures/openai/inference/prompt-size.ts";
import type { TraceFile } from "./trace-schema.ts";
import { type Call, newestMessageIndex, type Turn, turnsOf } from "./turns.ts";

/** A turn's largest request, and how much of it was history. */
export interface TurnSize {
  turn: number;
  inputTokens: number;
  historyTokens: number;
}

/** What a page draws. A browser has no tokenizer, so the sizes come with it. */
export interface TracePage extends TraceFile {
  sizes: TurnSize[];
}

export type TracePageRenderer = (page: TracePage) => Promise<string>;

export function tracePageOf(file: TraceFile): TracePage {
  return { ...file, sizes: turnsOf(file).map(sizeOf) };
}

export function sizeOf({ number, calls }: Pick<Turn, "number" | "calls">): TurnSize {
  const inputOf = (call?: Call): number => call?.usage?.inputTokens ?? 0;
  const [largest] = calls.toSorted((a, b) => inputOf(b) - inputOf(a));
  const items = largest?.usage
    ? largest.items.slice(0, Math.max(0, newestMessageIndex(largest)))
    : [];
  // Counted as step 6's checks count it.
  const historyTokens = tokensIn(segmentsOf({ ...emptyPrompt(), items }));
  return { turn: number, inputTokens: inputOf(largest), historyTokens };
}
