import { Agent, type Tool, tool } from "@openai/agents";
import { z } from "zod";
import { PostgresSession } from "../../06-sessions/postgres-session";
import { FACT_KEYS, type Message } from "./types";

const INSTRUCTIONS = `You are Acme Cloud's support desk.
When the customer states or corrects a lasting fact about themselves, call remember_fact.
Call forget_me only when they ask to be forgotten.`;

function toolsFor(message: Message): Tool[] {
  return [
    tool({
      name: "remember_fact",
      description: "Keep a fact about the customer, in place of any under the same key.",
      parameters: z.object({ key: z.enum(FACT_KEYS), value: z.string().max(80) }),
      async execute({ key, value }) {
        // TODO (stage 1): save the fact for this customer, in place of an older one.
        throw new Error("TODO: save the fact in remember_fact");
      },
    }),
    tool({
      name: "forget_me",
      description: "Erase the customer's facts and all their conversations, for good.",
      parameters: z.object({}),
      async execute() {
        // TODO (stage 5): erase all that is stored about this customer.
        throw new Error("TODO: erase the customer in forget_me");
      },
    }),
  ];
}

/** Answers one message, and gives the reply. */
export async function handleMessage(message: Message): Promise<string> {
  const session = new PostgresSession(message.pool, message.conversationId);
  const desk = new Agent({ name: "Support", instructions: INSTRUCTIONS, tools: toolsFor(message) });
  // TODO (stage 1): run the desk on the customer's facts and the new message.
  // TODO (stage 2): also send the history that fits the budget, and then store the exchange.
  // TODO (stage 3): summarise what you cut, and send that summary.
  // TODO (stage 4): when the summariser fails, save nothing, and still answer.
  // TODO (stage 5): store nothing of an exchange that asks to be forgotten.
  throw new Error("TODO: answer from memory in handleMessage");
}
