import { type MCPServerStreamableHttp, type RunContext, type Tool, tool } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";

export type ListedTool = Awaited<ReturnType<MCPServerStreamableHttp["listTools"]>>[number];
export type CallTool = (args: Record<string, unknown>, signal?: AbortSignal) => Promise<string>;

/** What is allowed, and not what is forbidden: the server can add a tool without asking us. */
export const ALLOWED_TOOLS = ["list_tickets", "get_ticket", "add_comment"];

/** A server's tool as one of our own, whose customer comes from the context. */
export function forLoggedInCustomer(listed: ListedTool, call: CallTool): Tool<SupportContext> {
  const { customerId: _hidden, ...properties } = listed.inputSchema.properties ?? {};
  const required = (listed.inputSchema.required ?? []).filter((name) => name in properties);

  return tool({
    name: listed.name,
    description: listed.description ?? "",
    parameters: { type: "object", properties, required, additionalProperties: true },
    // Strict mode allows no optional parameter, and we did not write this schema.
    strict: false,
    async execute(input, runContext?: RunContext<SupportContext>, details?) {
      const customerId = runContext?.context.customerId;
      if (!customerId) throw new Error("Ticket tools need a SupportContext.");
      // Ours goes last. A model can write a parameter that it was never offered.
      return await call({ ...(input as object), customerId }, details?.signal);
    },
  });
}
