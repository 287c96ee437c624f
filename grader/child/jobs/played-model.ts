import { setTimeout as sleep } from "node:timers/promises";
import type { FakeOpenAI } from "../../../fixtures/openai/api/fake-openai.ts";
import type { Model, ModelRequest } from "../../../fixtures/openai/turn.ts";
import type { PlayedAnswer, PlayQuestion } from "../../protocol/jobs.ts";

/** Long enough for a request that runs beside the first to arrive too. */
const GATHER_MS = 80;

/**
 * Answers each model call as a person has, and resolves at the first that they have not answered.
 * The run is then given up, and played again from its start once they have. So no timer runs while
 * they think: not ours, not the client's, and not one in the learner's code.
 */
export function playedModel(
  api: FakeOpenAI,
  answers: Record<string, PlayedAnswer>,
): Promise<PlayQuestion[]> {
  const seen = new Map<string, number>();
  const waiting: PlayQuestion[] = [];
  return new Promise((resolve) => {
    const turns: Model = (request) => {
      const place = placeOf(request);
      // A retry gets the answer of its first try.
      const count = (seen.get(place) ?? 0) + (request.attempt > 0 ? 0 : 1);
      seen.set(place, count);
      const key = `${place} ${count}`;
      const answer = answers[key];
      if (answer === "fake") return undefined;
      if (answer) return { ...answer, unchecked: true, note: "you chose it" };
      waiting.push({ key, call: api.calls.indexOf(request.call) + 1 });
      void sleep(GATHER_MS).then(() => resolve(waiting));
      return new Promise(() => {});
    };
    api.cue({ turns });
  });
}

/** Leaves out all text, in which a time or a random id may differ from one run to the next. */
function placeOf({ tools, outputSchema, items }: ModelRequest): string {
  return JSON.stringify([tools.map(({ name }) => name), Boolean(outputSchema), items.length]);
}
