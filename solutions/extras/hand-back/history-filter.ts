import type { AgentInputItem, CallModelInputFilter } from "@openai/agents";
import { billing, technical } from "./agents";

const BILLING_TOOLS = new Set(billing.tools.map(({ name }) => name));

function isBillingWork(item: AgentInputItem): boolean {
  const isToolItem = item.type === "function_call" || item.type === "function_call_result";
  return isToolItem && BILLING_TOOLS.has(item.name);
}

function withoutId(item: AgentInputItem): AgentInputItem {
  return item.id ? { ...item, id: undefined } : item;
}

/**
 * Keeps Billing's tool calls and results from Technical. It runs before every model call, so it
 * covers a run that starts at Technical as well as a handoff, and the session keeps everything.
 */
export const hideBillingWork: CallModelInputFilter = ({ agent, modelData }) => {
  if (agent.name !== technical.name) return modelData;
  const input = modelData.input
    // The API refuses a reasoning item that has lost the call after it, so reasoning goes too.
    .filter((item) => !isBillingWork(item) && item.type !== "reasoning")
    // It also refuses an item that has lost its reasoning, which it knows by the item's id.
    .map(withoutId);
  return { ...modelData, input };
};
