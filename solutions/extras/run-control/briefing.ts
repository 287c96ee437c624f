import { type AgentInputItem, type Session, system, user } from "@openai/agents";
import { tokensLeft } from "./limits";
import type { ControlContext } from "./types";

/** Instructions cannot hold a breakpoint, so a message that never changes marks where they end. */
const END_OF_HANDBOOK = user([
  {
    type: "input_text",
    text: "The conversation starts here.",
    promptCacheBreakpoint: { mode: "explicit" },
  },
]);

/** The items of one call. What varies goes last, where it spoils nothing that is cached. */
export function withBriefing(input: AgentInputItem[], context: ControlContext): AgentInputItem[] {
  const facts = [
    `The customer is on the ${context.plan} plan.`,
    context.request.note,
    `You have ${tokensLeft(context)} tokens left.`,
  ];
  // The legacy model caches any shared start by itself, and refuses a breakpoint.
  const opening = context.limits.model === "legacy" ? [] : [END_OF_HANDBOOK];
  return [...opening, ...input, system(facts.filter(Boolean).join("\n"))];
}

function isBriefing(item: AgentInputItem): boolean {
  if (!("role" in item)) return false;
  if (item.role === "system") return true;
  return (
    Array.isArray(item.content) && item.content.some((part) => "promptCacheBreakpoint" in part)
  );
}

/** A run stores the items that a filter adds. This session leaves them out. */
export function withoutBriefings(session: Session): Session {
  return {
    getSessionId: () => session.getSessionId(),
    getItems: (limit) => session.getItems(limit),
    addItems: (items) => session.addItems(items.filter((item) => !isBriefing(item))),
    popItem: () => session.popItem(),
    clearSession: () => session.clearSession(),
  };
}
