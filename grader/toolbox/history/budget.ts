// Measures history as step 6's README defines it.
import type { Plan } from "../../../fixtures/acme/support-types.ts";
import type { PromptItem } from "../../../fixtures/openai/model.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { countTokens } from "../../../fixtures/openai/tokens.ts";
import { plural } from "../../../fixtures/text.ts";
import { sessionsStep } from "../../course/steps/index.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import type { Exchange } from "../desk/desk.ts";
import { callerOf } from "../evidence/model-calls.ts";

export const BUDGET_FILE = "06-sessions/history-budget.ts";

const BUDGET_RANGE = { least: 1_000, most: 4_000 };
/** Room for a rough estimate of tokens. */
const TOLERANCE = 1.25;
const TOKENS_PER_ITEM = 4;

export async function loadBudget(world: AcmeWorld): Promise<number> {
  const budget = await world.load(sessionsStep, "HISTORY_BUDGET_TOKENS");
  const { least, most } = BUDGET_RANGE;
  if (typeof budget === "number" && budget >= least && budget <= most) return budget;
  throw new CheckFailure({
    expected: `HISTORY_BUDGET_TOKENS is a number from ${least} to ${most}.`,
    happened: `It is ${show(budget)}.`,
    file: BUDGET_FILE,
    hints: [
      "The checks measure your desk against the budget that you export.",
      "In history-budget.ts, set HISTORY_BUDGET_TOKENS to a number such as 2000.",
    ],
  });
}

/** Watches the requests of one conversation, and fails at the first with too much history. */
export class BudgetMeter {
  /** By agent and plan: the tokens of its instructions when it was first asked. */
  readonly #firstInstructions = new Map<string, number>();
  /** The same items come round in request after request. */
  readonly #counts = new Map<string, number>();

  constructor(
    private readonly budget: number,
    private readonly deskFile: string,
  ) {}

  expectWithinBudget({ calls }: Exchange, plan?: Plan): void {
    const allowed = Math.floor(this.budget * TOLERANCE);
    for (const call of calls) {
      const history = beforeNewestMessage(call.prompt.items);
      const growth = this.#growthOfInstructions(call, `${callerOf(call)} ${plan}`);
      const tokens = this.#tokensIn(history) + growth;
      if (tokens <= allowed) continue;

      const inInstructions = growth > tokens / 2;
      throw new CheckFailure({
        expected: `No request carries more than ${allowed} tokens of history: ${TOLERANCE} times your budget of ${this.budget}.`,
        happened: `A request carried ${tokens}: ${plural(history.length, "earlier item")}${growth > 0 ? `, and instructions that had grown by ${growth} tokens` : ""}.`,
        file: this.deskFile,
        advice: inInstructions
          ? "History costs the same in the instructions as anywhere else."
          : `Does trimHistory choose what this run sends? If it does, see whether it counts the tokens of all that it keeps, tool calls and results too, in ${BUDGET_FILE}.`,
        mark: { call, note: `${tokens} tokens of history` },
        hints: inInstructions
          ? [
              "Most of these tokens are in the agent's instructions, which trimHistory never sees.",
              "Keep the conversation out of the instructions. The session already brings it along.",
            ]
          : undefined,
      });
    }
  }

  #growthOfInstructions(call: ModelCall, agent: string): number {
    const tokens = this.#count(call.prompt.instructions);
    const first = this.#firstInstructions.get(agent) ?? tokens;
    this.#firstInstructions.set(agent, first);
    return Math.max(0, tokens - first);
  }

  #tokensIn(items: PromptItem[]): number {
    const texts = items.flatMap(textsOf);
    return texts.reduce((sum, text) => sum + this.#count(text), items.length * TOKENS_PER_ITEM);
  }

  #count(text: string): number {
    const tokens = this.#counts.get(text) ?? countTokens(text);
    this.#counts.set(text, tokens);
    return tokens;
  }
}

function beforeNewestMessage(items: PromptItem[]): PromptItem[] {
  const newest = items.findLastIndex((item) => item.type === "message" && item.role === "user");
  return items.slice(0, Math.max(0, newest));
}

function textsOf(item: PromptItem): string[] {
  if (item.type === "message") return [item.text];
  return item.type === "call" ? [item.name, item.arguments] : [item.output];
}
