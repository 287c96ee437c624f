import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import { moveTo, priceOf, usageOf } from "./account";

const Plan = z.enum(["free", "pro", "enterprise"]);

// The example is a made-up message. One of the held-out cases here would spoil their score.
const INSTRUCTIONS = `You answer questions about a customer's Acme Cloud account.
Prices and usage change, so take every number from a tool's result.
Changing the plan changes the bill. If the customer has not named the new plan, ask which.
Reply in one short sentence.

Example: for "Time for something different", ask "Which plan would you like?"`;

const getPrice = tool({
  name: "get_price",
  description: "Look up what a plan costs. Use it for any question about a price.",
  parameters: z.object({ plan: Plan }),
  execute: ({ plan }) => priceOf(plan),
});

const getUsage = tool({
  name: "get_usage",
  description: "Look up how much storage or bandwidth, or how many seats, the customer has used.",
  parameters: z.object({
    resource: z
      .enum(["storage", "bandwidth", "seats"])
      .describe("storage is disk space, bandwidth is traffic, and seats are team members"),
  }),
  execute: ({ resource }) => usageOf(resource),
});

const changePlan = tool({
  name: "change_plan",
  description: "Move the account to another plan. Use it only when told to, and told which plan.",
  parameters: z.object({ plan: Plan.describe("The new plan, as the customer named it") }),
  execute: ({ plan }) => moveTo(plan),
});

// A model that must call a tool needs one that is right when it does not know enough to act.
const askCustomer = tool({
  name: "ask_customer",
  description: "Ask the customer one question. Use it when they have not said what they want.",
  parameters: z.object({ question: z.string() }),
  execute: ({ question }) => question,
});

export const accountDesk = new Agent({
  name: "Account desk",
  instructions: INSTRUCTIONS,
  tools: [getPrice, getUsage, changePlan, askCustomer],
  // The SDK lifts this after the first call, so that the model can then reply.
  modelSettings: { toolChoice: "required" },
  // The question is the reply. Given another turn, the model could answer it for the customer.
  toolUseBehavior: { stopAtToolNames: [askCustomer.name] },
});
