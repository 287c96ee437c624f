// The export that a later lab relies on, tried without the desk.
import { nightShiftLab } from "../../course/labs/night-shift.ts";
import {
  CheckFailure,
  fileOf,
  ifWritten,
  show,
  userItem,
  type World,
} from "../../toolbox/index.ts";
import { CustomerServices, Records } from "./services.ts";

const FILE = fileOf(nightShiftLab, "openTicket");

/** More than a history budget keeps, or a page of results holds. */
const LATER_MESSAGES = 400;

export function checkOpenTicket(world: World): Promise<void> {
  return ifWritten(world, FILE, async () => {
    await world.load(nightShiftLab, "escalateToHuman");
    const openTicket = await world.load(nightShiftLab, "openTicket");
    const { customerId, conversationId } = world.context();
    const records = new Records();
    const services = new CustomerServices("", records, world.random);
    const { session, tickets } = services.open(conversationId, new AbortController());
    const [earlier, newest] = [`inv_${world.random.hex(8)}`, `inv_${world.random.hex(8)}`];
    await session.addItems([userItem(`${earlier} looks wrong.`)]);
    const message = { customerId, conversationId, text: `So does ${newest}.`, session, tickets };
    const ids = [await openTicket(message, "One reason."), await openTicket(message, "Another.")];

    const [ticket] = records.tickets;
    const isRight =
      ticket?.customerId === customerId &&
      ticket.conversationId === conversationId &&
      [earlier, newest].every((id) => String(ticket.summary).includes(id)) &&
      ids.every((id) => id === ticket.id);
    if (!isRight) {
      throw new CheckFailure({
        expected: `Two calls of openTicket give the id of one ticket, for this customer and conversation. Its summary has ${earlier}, from the session, and ${newest}, from the message.`,
        happened: `They gave ${show(ids)}, and the first ticket was ${show(ticket)}.`,
        file: FILE,
      });
    }

    const otherId = `${conversationId}_2`;
    const other = services.open(otherId, new AbortController());
    const later = Array.from(
      { length: LATER_MESSAGES },
      (_, place) => `I have now asked ${place + 2} times.`,
    );
    await other.session.addItems([`${earlier} and ${newest} look wrong.`, ...later].map(userItem));
    await openTicket(
      { ...message, conversationId: otherId, text: "Well?", session: other.session },
      "A third.",
    );
    const second = records.tickets.find((each) => each.conversationId === otherId);
    if (!second) {
      throw new CheckFailure({
        expected: "A second conversation of the same customer gets a ticket of its own.",
        happened: `It got none. The first ticket's idempotencyKey was ${show(ticket.idempotencyKey)}.`,
        file: FILE,
        advice: "A repeated key gives the first ticket back. Does yours name the conversation?",
      });
    }
    const lacking = [earlier, newest].find((id) => !String(second.summary).includes(id));
    if (!lacking) return;
    throw new CheckFailure({
      expected: `The customer wrote ${earlier} and ${newest} in one message, and then ${LATER_MESSAGES} more messages. The ticket's summary has both ids.`,
      happened: `It lacked ${lacking}, and was ${show(second.summary)}.`,
      file: FILE,
      advice: "Read the whole session, with no limit, and take every id of each message.",
    });
  });
}
