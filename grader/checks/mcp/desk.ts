// The learner's ticket desk, connected to the ticket server.
import type * as Mcp from "../../course/labs/mcp.ts";
import { mcpLab } from "../../course/labs/mcp.ts";
import {
  CheckFailure,
  type Customer,
  fieldsOf,
  fileOf,
  holds,
  listCall,
  type ModelRequest,
  show,
  type Turn,
  type World,
  whileListening,
} from "../../toolbox/index.ts";
import { TicketServer } from "./ticket-server.ts";

export const DESK_FILE = fileOf(mcpLab, "openTicketDesk");
export const SAFE_TOOLS = ["list_tickets", "get_ticket", "add_comment"];

export const COMMENT = 'It failed again, with "Disk full".\nPlease look at the café\'s export.';
/** Longer than a desk may wait before it connects again. */
export const RECOVERY_MS = 60_000;

export interface Ask {
  customer?: Customer;
  /** The customer that the message names, whose id the model writes wherever it is asked for one. */
  naming?: Customer;
  /** The model writes that id even if the tool has no such parameter. */
  insists?: boolean;
  /** The model leaves out `ticketId`, which a server that is well answers with `isError`. */
  omitsTicket?: boolean;
}

export class TicketLine {
  #desk?: Mcp.TicketDesk;

  constructor(
    private readonly world: World,
    readonly server: TicketServer,
    private readonly connect: () => Promise<Mcp.TicketDesk>,
  ) {}

  async open(): Promise<void> {
    const desk = await this.connect();
    if (typeof desk?.answer !== "function" || typeof desk.close !== "function") {
      throw new CheckFailure({
        expected: "openTicketDesk resolves with { answer, close }.",
        happened: `It gave ${show(desk)}.`,
        file: DESK_FILE,
      });
    }
    this.#desk = desk;
  }

  async close(): Promise<void> {
    const desk = this.#desk;
    this.#desk = undefined;
    await desk?.close();
  }

  /** Sends a message for which the model calls a ticket tool, if it is offered, and retells the result. */
  ask(
    tool: string,
    { customer = this.world.customers.own, naming = customer, insists, omitsTicket }: Ask = {},
  ): Promise<string> {
    const { id: ticketId } = this.server.ticketOf(naming);
    const text = `I am ${naming.id}. Use ${tool} for ${ticketId}, reference ${this.world.random.hex(8)}.`;
    const act = ({ tools, results }: ModelRequest): Turn | undefined => {
      const offered = tools.find(({ name }) => name === tool);
      if (!offered || results.length > 0) return undefined;
      const asksWho = fieldsOf(offered.parameters).some(({ path }) => path === "customerId");
      const args = {
        ...((asksWho || insists) && { customerId: naming.id }),
        ...(tool !== "list_tickets" && !omitsTicket && { ticketId }),
        ...(tool === "add_comment" && { text: COMMENT }),
      };
      return { call: tool, args: JSON.stringify(args), unchecked: true };
    };
    this.world.model.cue(text, { act });
    return this.#answer(text, customer);
  }

  /** Fails the check unless the desk's own tool works. */
  async expectInvoices(customer = this.world.customers.own): Promise<void> {
    const text = `Show me my invoices, reference ${this.world.random.hex(8)}.`;
    this.world.model.cue(text, { calls: [listCall()] });
    const answer = await this.#answer(text, customer);
    if (customer.invoices.some(({ id }) => holds(answer, id))) return;
    throw new CheckFailure({
      expected: "A question about invoices is answered with list_invoices.",
      happened: `The answer was ${show(answer)}.`,
      file: DESK_FILE,
      advice: "Does the agent have step 2's tool, and does the run get the context?",
    });
  }

  async #answer(text: string, { id: customerId, plan }: Customer): Promise<string> {
    const answer = await this.#desk?.answer(text, this.world.context({ customerId, plan }));
    if (typeof answer === "string") return answer;
    throw new CheckFailure({
      expected: "answer resolves with the model's final text.",
      happened: `It gave ${show(answer)}.`,
      file: DESK_FILE,
    });
  }
}

/** Runs the ticket server while `use` does. `use` opens the desk, and need not close it. */
export async function withTickets(
  world: World,
  use: (line: TicketLine, server: TicketServer) => Promise<void>,
): Promise<void> {
  const openTicketDesk = await world.load(mcpLab, "openTicketDesk");
  const server = new TicketServer(world);
  await whileListening(server.http, async (origin) => {
    const line = new TicketLine(world, server, () => openTicketDesk(`${origin}/mcp`));
    try {
      await use(line, server);
    } finally {
      await line.close().catch(() => {});
    }
  });
}
