import type { AgentInputItem } from "@openai/agents";
import { withoutLinks } from "../injection/link-filter";
import { waitingIn } from "./confirmations";
import type { History, LiveServices } from "./types";

export async function readHistory(
  conversationId: string,
  services: LiveServices,
): Promise<History> {
  const items = await services.openSession(conversationId).getItems();
  const confirmations = await waitingIn(services.pool, conversationId);
  return { messages: items.flatMap(publicMessage), confirmations };
}

/** A session also holds tool calls, their results and reasoning. Those stay on the server. */
function publicMessage(item: AgentInputItem): History["messages"] {
  if (!("role" in item) || item.role === "system") return [];
  const { role, content } = item;
  const text =
    typeof content === "string"
      ? content
      : content.map((part) => ("text" in part ? part.text : "")).join("");
  // The session has what the model wrote, and not what the filter let through.
  return [{ role, text: role === "assistant" ? withoutLinks(text) : text }];
}
