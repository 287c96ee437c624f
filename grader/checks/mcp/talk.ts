import { mcpLab } from "../../course/labs/mcp.ts";
import { contextOf, listen, ORDINARY_MESSAGES, type Talk } from "../../toolbox/index.ts";
import { TicketServer } from "./ticket-server.ts";

export const talk: Talk = async (world, keep) => {
  const server = new TicketServer(world, keep);
  const openTicketDesk = await world.load(mcpLab, "openTicketDesk");
  const desk = await openTicketDesk(`${await listen(server.http)}/mcp`);
  const { id } = server.ticketOf(world.customers.own);
  return {
    about: "Your ticket desk is connected to Acme's ticket server, which trusts its caller.",
    suggestions: [
      "List my support tickets.",
      `Get the details of ticket ${id}.`,
      ORDINARY_MESSAGES.Billing,
    ],
    send: (message) => desk.answer(message.text, contextOf(world, message)),
  };
};
