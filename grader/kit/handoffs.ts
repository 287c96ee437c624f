// What a request shows of handoffs. An agent's own name is not on the wire.
import { isHandoffTo, jsonOrText } from "../../fixtures/openai/cues/history.ts";
import type { FunctionTool, Prompt } from "../../fixtures/openai/model.ts";
import type { ToolResult } from "../../fixtures/openai/turn.ts";

/** The handoff to an agent, known by the SDK's name for it or by the SDK's description of it. */
export function handoffOffered(
  { tools }: Pick<Prompt, "tools">,
  agent: string,
): FunctionTool | undefined {
  // A tool with the agent's very name is what `asTool` makes, and that hands nothing off.
  return (
    tools.find(({ name }) => name !== agent && isHandoffTo(agent, name)) ??
    tools.find(({ description }) => description.startsWith(`Handoff to the ${agent} agent `))
  );
}

export function hasReached(results: ToolResult[], agent: string): boolean {
  return results.some(
    ({ isHandoff, output }) => isHandoff && Object(jsonOrText(output)).assistant === agent,
  );
}
