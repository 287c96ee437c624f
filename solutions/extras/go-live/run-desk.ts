import { RunContext, Runner, type Session, type Usage } from "@openai/agents";
import { trimHistory } from "../../06-sessions/history-budget";
import { STEADY_MODEL } from "../night-shift/provider";
import { steadyDb } from "../night-shift/steady-db";
import { steadySession } from "../night-shift/steady-session";
import { escalateToHuman } from "../night-shift/ticketing";
import type { Admitted } from "../streaming/admit";
import { publicEvent } from "../streaming/events";
import { type LiveContext, liveDesk } from "./agents";
import { propose } from "./confirmations";
import { SafeEvents } from "./safe-events";
import type { LiveEvent, LiveServices } from "./types";

const MAX_TURNS = 8;

export interface LiveMessage extends Admitted {
  session: Session;
  signal: AbortSignal;
  send(event: LiveEvent): void;
}

/** What the caller must hear of, however the run ends. */
interface Observer {
  /** The run's tokens are added to it. */
  usage: Usage;
  logError(error: unknown): void;
}

/** Streams one run of the agents. `needsPerson` is the reason, if one is needed. */
export async function runDesk(
  message: LiveMessage,
  { db, pool, limits }: LiveServices,
  { usage, logError }: Observer,
): Promise<{ output: string; needsPerson?: string }> {
  const { customerId, plan, conversationId, text } = message;
  const events = new SafeEvents(message.send);
  let needsPerson: string | undefined;

  // The model's own limit does not reach the classifier, or add up the turns. This one does both.
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), limits.messageTimeoutMs);
  const signal = AbortSignal.any([message.signal, overdue.signal]);

  const context = new RunContext<LiveContext>({
    customerId,
    plan,
    conversationId,
    routing: [],
    signal,
    db: steadyDb(db, (error) => {
      logError(error);
      needsPerson = "The billing database was down.";
    }),
    async askToConfirm(invoice, reason) {
      events.send({ type: "confirm", ...(await propose(pool, conversationId, invoice, reason)) });
    },
  });
  const runner = new Runner({
    workflowName: "Support message",
    groupId: conversationId,
    traceIncludeSensitiveData: false,
    modelSettings: { ...STEADY_MODEL, timeoutMs: limits.modelTimeoutMs },
  });

  try {
    const stream = await runner.run(liveDesk, text, {
      stream: true,
      context,
      session: steadySession(message.session),
      sessionInputCallback: trimHistory,
      signal,
      maxTurns: MAX_TURNS,
    });
    for await (const sdkEvent of stream) {
      const event = publicEvent(sdkEvent);
      if (event) events.send(event);
    }
    await stream.completed;
    signal.throwIfAborted();
    events.flush();

    const output = stream.finalOutput;
    const askedForPerson = stream.newItems.some(
      ({ rawItem }) => rawItem.type === "function_call" && rawItem.name === escalateToHuman.name,
    );
    if (askedForPerson) needsPerson = `The model asked for a person: ${output}`;
    if (!output) throw new Error("The run ended without a reply.");
    return { output, needsPerson };
  } finally {
    clearTimeout(timer);
    usage.add(context.usage);
  }
}
