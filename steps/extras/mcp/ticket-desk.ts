import { Agent, MCPServerStreamableHttp, run, tool } from "@openai/agents";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";
import type { TicketDesk } from "./types";

/** Connects to the ticket server at `url`. It resolves even if that server is down. */
export async function openTicketDesk(url: string): Promise<TicketDesk> {
  // TODO (stage 1): connect, and give an agent list_invoices and the three safe ticket tools.
  // TODO (stage 2): take the customer from the run's context, whatever the model writes.
  // TODO (stage 3): go on without the ticket tools when their server is down.
  throw new Error("TODO: connect to the ticket server in openTicketDesk");
}
