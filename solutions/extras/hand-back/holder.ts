import { type Agent, type AgentInputItem, getTransferMessage, type Session } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { billing, technical, triage } from "./agents";

/** The result of a handoff's call names the agent that took over. */
function receiverOf(item: AgentInputItem): Agent<SupportContext> | undefined {
  if (item.type !== "function_call_result") return undefined;
  const { output } = item;
  const text = typeof output === "object" && "text" in output ? output.text : output;
  return [triage, billing, technical].find((agent) => text === getTransferMessage(agent));
}

/**
 * Who holds a conversation. The session stores every handoff, so the answer outlives this process,
 * and every server that shares the session agrees on it.
 */
export async function holderOf(session: Session): Promise<Agent<SupportContext>> {
  const history = await session.getItems();
  return history.map(receiverOf).findLast((agent) => agent !== undefined) ?? triage;
}
