import { randomUUID } from "node:crypto";
import { RunContext, RunState } from "@openai/agents";
import { z } from "zod";
import type { SupportDb } from "../../02-context/context";
import { type RefundContext, refundAgent } from "./refund-agent";
import { ApprovalError, type Services, type Store } from "./types";

export type RefundState = RunState<RefundContext, typeof refundAgent>;

/** All that may be stored of a context. Parsing drops every other field. */
const Facts = z.object({
  customerId: z.string(),
  plan: z.enum(["free", "pro", "enterprise"]),
  conversationId: z.string(),
  limitCents: z.number(),
});

const PausedRun = z.object({ version: z.literal(1), facts: Facts, state: z.string() });

export function createContext(facts: z.infer<typeof Facts>, db: SupportDb): RefundContext {
  const safe = Facts.parse(facts);
  // state.toString() writes out the whole context, unless toJSON says what to write.
  const context = { ...safe, db, routing: [], toJSON: () => safe };
  return context;
}

/** Stores a paused run, and gives its id. */
export async function save(
  state: RefundState,
  context: RefundContext,
  store: Store,
): Promise<string> {
  const approvalId = `apr_${randomUUID()}`;
  const paused = { version: 1, facts: Facts.parse(context), state: state.toString() };
  await store.add(`run:${approvalId}`, JSON.stringify(paused));
  return approvalId;
}

/** Brings a paused run back, with this process's database in its context. */
export async function load(
  approvalId: string,
  { db, store }: Services,
): Promise<{ state: RefundState; context: RefundContext }> {
  const stored = await store.get(`run:${approvalId}`);
  if (stored === undefined) throw new ApprovalError("unknown", approvalId);

  try {
    const paused = PausedRun.parse(JSON.parse(stored));
    const context = createContext(paused.facts, db);
    const runContext = new RunContext(context);
    // A new RunContext counts from zero, so it is given the first leg's usage.
    const { usage } = await RunState.fromString(refundAgent, paused.state);
    runContext.usage.add(usage);
    const state = await RunState.fromStringWithContext(refundAgent, paused.state, runContext);
    return { state, context };
  } catch (cause) {
    throw new ApprovalError("damaged", approvalId, { cause });
  }
}
