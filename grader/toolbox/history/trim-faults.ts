// Faults that show in a run and lie in trimHistory. Calling it on the same history tells.
import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { sessionsStep } from "../../course/steps/index.ts";
import { CheckFailure, type Finding } from "../../kit/check.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { BUDGET_FILE } from "./budget.ts";
import { idOf, userItem } from "./items.ts";

export const COPIES_ARE_STORED =
  "The SDK takes a changed copy of an old item for new input, and stores it again. Return the items as they are, and shorten them in callModelInputFilter if you must.";
export const REASONING_BELONGS =
  "A reasoning item belongs with the message or call after it, and a reasoning model may refuse one without the other. Keep or drop whole exchanges.";

async function trimmed(world: AcmeWorld, history: AgentInputItem[]): Promise<AgentInputItem[]> {
  try {
    const trimHistory = await world.load(sessionsStep, "trimHistory");
    return [...(await trimHistory(structuredClone(history), [userItem("Hello.")]))];
  } catch {
    // Then it explains nothing, and the first failure stands.
    return history;
  }
}

/** Fails in history-budget.ts if that is where `copy` was made. */
export async function blameChangedCopy(
  world: AcmeWorld,
  history: AgentInputItem[],
  copy: AgentInputItem,
  { expected, happened }: Pick<Finding, "expected" | "happened">,
): Promise<void> {
  const isCopy = (item: AgentInputItem): boolean => isDeepStrictEqual(item, copy);
  if (history.some(isCopy) || !(await trimmed(world, history)).some(isCopy)) return;
  throw new CheckFailure({
    expected,
    happened: `${happened} trimHistory had returned it changed.`,
    file: BUDGET_FILE,
    advice: COPIES_ARE_STORED,
    liesInThisStep: true,
    hints: [
      "The cause is in trimHistory: the SDK stores any item that it does not recognise.",
      "Choose items with slice(), and return the same objects, with nothing shortened or removed.",
    ],
  });
}

/** Fails in history-budget.ts if the API missed a reasoning item that trimHistory had left out. */
export async function blameDroppedReasoning(
  world: AcmeWorld,
  history: AgentInputItem[],
  calls: ModelCall[],
): Promise<void> {
  const call = calls.find(({ refusal }) => refusal?.message.includes("'reasoning'"));
  const isNamed = (item: AgentInputItem): boolean =>
    item.type === "reasoning" && call?.refusal?.message.includes(`'${item.id}'`) === true;
  const reasoning = history.find(isNamed);
  if (!call || !reasoning) return;
  const next = history[history.indexOf(reasoning) + 1];
  const kept = await trimmed(world, history);
  const keepsNext = next !== undefined && kept.some((item) => idOf(item) === idOf(next));
  if (kept.some(isNamed) === keepsNext) return;
  throw new CheckFailure({
    expected: "What trimHistory keeps is a history that the API accepts.",
    happened: keepsNext
      ? "trimHistory dropped a reasoning item, and kept the item after it."
      : "trimHistory kept a reasoning item, and dropped or changed the item after it.",
    file: BUDGET_FILE,
    advice: REASONING_BELONGS,
    mark: { call, note: "refused" },
    liesInThisStep: true,
    hints: [
      "The cause is in trimHistory: it separated a reasoning item from the item after it.",
      "Do not filter items by their type. Cut only before a user message.",
    ],
  });
}
