import { Agent, run, type Tool, tool, user } from "@openai/agents";
import { z } from "zod";
import { PostgresSession } from "../../06-sessions/postgres-session";
import { forgetCustomer, isForgotten, loadFacts, openConversation, saveFact } from "./store";
import { recall, tokensIn } from "./summary";
import { FACT_KEYS, MEMORY_BUDGET_TOKENS, type Message } from "./types";

const MAX_FACT_LENGTH = 80;

const INSTRUCTIONS = `You are Acme Cloud's support desk.
When the customer states or corrects a lasting fact about themselves, call remember_fact.
Call forget_me only when they ask to be forgotten.`;

/** Neither tool takes a customer id: whatever the model can write, a user can steer. */
function toolsFor(message: Message): Tool[] {
  return [
    tool({
      name: "remember_fact",
      description: "Keep a fact about the customer, in place of any under the same key.",
      parameters: z.object({ key: z.enum(FACT_KEYS), value: z.string().max(MAX_FACT_LENGTH) }),
      async execute({ key, value }) {
        await saveFact(message, key, value);
        return "Remembered.";
      },
    }),
    tool({
      name: "forget_me",
      description: "Erase the customer's facts and all their conversations, for good.",
      parameters: z.object({}),
      async execute() {
        await forgetCustomer(message);
        return "Everything is erased.";
      },
    }),
  ];
}

/** Answers one message, with what is remembered of the customer and of the conversation. */
export async function handleMessage(message: Message): Promise<string> {
  const session = new PostgresSession(message.pool, message.conversationId);
  const summary = await openConversation(message);
  const facts = await loadFacts(message);
  const known = facts.length > 0 ? [user(`Known about me:\n${facts.join("\n")}`)] : [];
  const budget = MEMORY_BUDGET_TOKENS - tokensIn(known);
  const earlier = await recall(message, summary, await session.getItems(), budget);

  // The run is not given the session, which would store the two notes as new input.
  const desk = new Agent({ name: "Support", instructions: INSTRUCTIONS, tools: toolsFor(message) });
  const incoming = user(message.text);
  const result = await run(desk, [...known, ...earlier, incoming]);

  if (!(await isForgotten(message))) await session.addItems([incoming, ...result.output]);
  return result.finalOutput ?? "";
}
