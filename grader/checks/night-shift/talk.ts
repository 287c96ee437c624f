import { type NightMessage, nightShiftLab, type Ticket } from "../../course/labs/night-shift.ts";
import { deskSuggestions, type Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world, keep) => {
  const rows = keep<Ticket & { id: string }>("Tickets");
  const tickets: NightMessage["tickets"] = {
    async open(ticket) {
      const known = rows.find(
        ({ idempotencyKey: key }) => key != null && key === ticket.idempotencyKey,
      );
      const id = known?.id ?? `tkt_${rows.length + 1}`;
      if (!known) rows.push({ ...ticket, id });
      return { id };
    },
  };
  const handle = await world.load(nightShiftLab, "handleNightMessage");
  return {
    about: "You are one customer of the night shift. Turn on a fault to see how the desk copes.",
    suggestions: deskSuggestions(world),
    send: (message) => handle({ ...message, db: world.db, tickets }),
  };
};
