import { Agent, Runner } from "@openai/agents";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";
import { TicketConnection } from "./ticket-connection";
import type { TicketDesk } from "./types";

const agent = new Agent<SupportContext>({
  name: "Tickets",
  instructions:
    "You help a logged-in Acme Cloud customer with their support tickets and invoices. " +
    "Use your tools; never guess. If you have no ticket tools, say that tickets are unavailable.",
  tools: [listInvoices],
});

const runner = new Runner({ traceIncludeSensitiveData: false });

/** Connects to the ticket server at `url`. It resolves even if that server is down. */
export async function openTicketDesk(url: string): Promise<TicketDesk> {
  const tickets = new TicketConnection(url);

  async function answer(text: string, context: SupportContext): Promise<string> {
    const withTickets = agent.clone({ tools: [...agent.tools, ...(await tickets.tools())] });
    const { finalOutput } = await runner.run(withTickets, text, {
      context,
      signal: context.signal,
    });
    return finalOutput ?? "";
  }

  return { answer, close: () => tickets.close() };
}
