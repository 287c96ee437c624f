// The account desk. It runs, and it is weak. Leave it as it is until stage 5 has measured it.
import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import { moveTo, priceOf, usageOf } from "./account";

// TODO (stage 6): describe each tool, and offer only the values that its parameter can take.
const getPrice = tool({
  name: "get_price",
  description: "Gets data.",
  parameters: z.object({ plan: z.string() }),
  execute: ({ plan }) => priceOf(plan),
});

const getUsage = tool({
  name: "get_usage",
  description: "Gets data.",
  parameters: z.object({ resource: z.string() }),
  execute: ({ resource }) => usageOf(resource),
});

const changePlan = tool({
  name: "change_plan",
  description: "Sets data.",
  parameters: z.object({ plan: z.string() }),
  execute: ({ plan }) => moveTo(plan),
});

export const accountDesk = new Agent({
  name: "Account desk",
  // TODO (stage 5): write instructions for this job.
  instructions: "You are a helpful assistant.",
  tools: [getPrice, getUsage, changePlan],
  // TODO (stage 7): force a tool call.
  // TODO (stage 8): add the tool ask_customer, and end the run at it.
});
