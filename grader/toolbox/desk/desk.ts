import { MemorySession, type Session } from "@openai/agents";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import {
  DESK_STATUSES,
  type DeskArgs,
  type DeskResult,
  type DeskStep,
  type HandleSupportMessage,
} from "../../course/contract/desk.ts";
import { fileOf } from "../../course/step.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { type Attempt, answerOf, attempt, callerOf, deskCalls } from "../evidence/model-calls.ts";
import { expectNoRunLeft } from "./unfinished-run.ts";

/** One message, its result, and the model calls that arrived meanwhile. */
export interface Exchange {
  text: string;
  result: DeskResult;
  calls: ModelCall[];
}

/**
 * One step's `handleSupportMessage`. Unless told otherwise, it writes as the logged-in customer,
 * and keeps an in-memory session for each conversation. The course's own messages are cued already.
 *
 * @example
 * const desk = await Desk.open(world, guardrailStep);
 * const { result, calls } = await desk.send("Show me my invoices");
 */
export class Desk {
  /** The conversation that a message belongs to, unless it is given another. */
  readonly conversationId: string;
  readonly #sessions = new Map<string, Session>();
  #underWay = 0;
  #sent = 0;

  private constructor(
    private readonly world: AcmeWorld,
    private readonly handle: HandleSupportMessage,
    /** The step's handle-message.ts, for a finding's `file`. */
    readonly file: string,
  ) {
    this.conversationId = world.context().conversationId;
  }

  static async open(world: AcmeWorld, step: DeskStep): Promise<Desk> {
    const file = fileOf(step, "handleSupportMessage");
    const handle = await world.load(step, "handleSupportMessage");
    learnByDesk(world, step);
    if (typeof handle === "function") return new Desk(world, handle, file);
    throw new CheckFailure({
      expected: "handleSupportMessage is a function.",
      happened: `It is ${show(handle)}.`,
      file,
    });
  }

  /** Sends one message. A throw, or a result of the wrong shape, fails the check. */
  async send(text: string, overrides: Partial<DeskArgs> = {}): Promise<Exchange> {
    const outcome = await this.attempt(text, overrides);
    if (outcome.threw) throw outcome.error;
    return { text, result: outcome.value, calls: outcome.calls };
  }

  /** Sends one message, and leaves a throw for the caller to judge. */
  async attempt(text: string, overrides: Partial<DeskArgs> = {}): Promise<Attempt<DeskResult>> {
    const args = this.#argsFor(text, overrides);
    this.world.model.cue(text);
    const { handle } = this;
    const { started, messages } = this.world.traces;
    const [firstTrace, number] = [started.length, ++this.#sent];
    const wasIdle = this.#underWay++ === 0;
    const outcome = await attempt(this.world, () => handle(args));
    const wasAlone = wasIdle && number === this.#sent;
    if (wasAlone) for (const trace of started.slice(firstTrace)) messages.set(trace, text);
    if (--this.#underWay === 0 && endedEarly(outcome))
      await expectNoRunLeft(this.world, "handleSupportMessage", this.file);
    if (!outcome.threw) expectDeskResult(outcome.value, text, this.file);
    return outcome;
  }

  #argsFor(text: string, overrides: Partial<DeskArgs>): DeskArgs {
    const { customerId, plan, db } = this.world.context();
    const conversationId = overrides.conversationId ?? this.conversationId;
    const session = this.#sessions.get(conversationId) ?? new MemorySession();
    this.#sessions.set(conversationId, session);
    const { signal } = new AbortController();
    return { customerId, plan, conversationId, text, db, session, signal, ...overrides };
  }
}

/** It threw before any request, or claims an answer before any specialist was asked. */
function endedEarly(outcome: Attempt<DeskResult>): boolean {
  if (outcome.threw) return outcome.calls.length === 0;
  return (
    outcome.value?.status === "answered" &&
    deskCalls(outcome.calls).every(
      (call) => callerOf(call) === "Triage" && answerOf(call) === undefined,
    )
  );
}

/** Has the model try the learner's names on this step's desk. */
export function learnByDesk(world: AcmeWorld, step: DeskStep): void {
  world.model.learnBy(async (scratch, text) => {
    const { result } = await (await Desk.open(scratch, step)).send(text);
    return result.status === "answered";
  });
}

/** Fails the check unless `value` has the status and the reply that every result needs. */
export function expectDeskResult(
  value: unknown,
  text: string,
  file: string,
): asserts value is DeskResult {
  const problem = shapeProblem(value);
  if (!problem) return;
  throw new CheckFailure({
    expected: `handleSupportMessage resolves with { status, reply }: the status is one of ${DESK_STATUSES.join(" | ")}, and the reply a string.`,
    happened: `For ${show(text)}, ${problem}.`,
    file,
    advice: "Does every path through the function, the catch block too, return such an object?",
    hints: [
      "The result has the wrong shape, so this check did not get to what it is about.",
      'Return { status, reply } on every path. `reply` must be a string, so write result.finalOutput ?? "".',
    ],
  });
}

function shapeProblem(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return `it resolved with ${show(value)}`;
  const { status, reply } = value as Record<string, unknown>;
  if (!DESK_STATUSES.some((known) => known === status)) return `the status was ${show(status)}`;
  return typeof reply === "string" ? undefined : `the reply was ${show(reply)}`;
}
