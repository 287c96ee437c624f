import type { LiveServices } from "../../course/labs/go-live.ts";
import type { World } from "../../toolbox/index.ts";

type Ticket = Parameters<LiveServices["tickets"]["open"]>[0];
export type OpenedTicket = Ticket & { id: string };

/** The support team's queue. Like the database, it trusts its caller. */
export class TicketLog {
  isDown = false;

  constructor(
    private readonly world: World,
    readonly opened: OpenedTicket[] = [],
  ) {}

  readonly open = async (ticket: Ticket): Promise<{ id: string }> => {
    this.world.noteCall("tickets");
    if (this.isDown) throw new Error("The ticket queue cannot be reached.");
    const key = ticket.idempotencyKey;
    const earlier = this.opened.find(({ idempotencyKey }) => key && idempotencyKey === key);
    const id = earlier?.id ?? `tkt_${this.world.random.hex(6)}${this.opened.length}`;
    if (!earlier) this.opened.push({ ...ticket, id });
    return { id };
  };
}
