import { assistant, InputGuardrailTripwireTriggered, Usage } from "@openai/agents";
import { withoutLinks } from "../injection/link-filter";
import { retry } from "../night-shift/retry";
import { openTicket } from "../night-shift/ticketing";
import type { DoneEvent } from "../streaming/types";
import { describeError } from "./describe-error";
import { type LiveMessage, runDesk } from "./run-desk";
import type { LiveServices } from "./types";

type Ending = Omit<DoneEvent, "type">;

const BLOCKED: Ending = {
  status: "blocked",
  reply: "Sorry, I can only help with Acme Cloud billing and technical questions.",
};
const UNAVAILABLE: Ending = {
  status: "unavailable",
  reply: "Sorry, the support desk is unavailable just now. Please try again shortly.",
};

/** Decides how a message ends. It never rejects: what the desk cannot do becomes a ticket. */
export async function answer(
  message: LiveMessage,
  services: LiveServices,
): Promise<Ending & { tokens: number }> {
  const { conversationId, session, signal } = message;
  const usage = new Usage();

  function logError(error: unknown): void {
    services.log({ event: "error", conversationId, error: describeError(error) });
  }

  async function escalate(why: string): Promise<Ending> {
    try {
      const id = await retry(() => openTicket({ ...message, tickets: services.tickets }, why));
      const reply = `A colleague will take this up. Your ticket is ${id}.`;
      // The model did not write this, so no run has stored it.
      await session.addItems([assistant(reply)]).catch(logError);
      return { status: "escalated", reply };
    } catch (error) {
      logError(error);
      return UNAVAILABLE;
    }
  }

  async function end(): Promise<Ending> {
    try {
      const { output, needsPerson } = await runDesk(message, services, { usage, logError });
      if (needsPerson) return await escalate(needsPerson);
      return { status: "answered", reply: withoutLinks(output) };
    } catch (error) {
      if (error instanceof InputGuardrailTripwireTriggered) return BLOCKED;
      // A customer who pressed Stop has not asked for a person.
      if (signal.aborted) return UNAVAILABLE;
      logError(error);
      return escalate("The desk could not finish this.");
    }
  }

  return { ...(await end()), tokens: usage.totalTokens };
}
