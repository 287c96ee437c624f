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
    if (isRight) return;
    throw new CheckFailure({
      expected: `Two calls of openTicket give the id of one ticket, for this customer and conversation. Its summary has ${earlier}, from the session, and ${newest}, from the message.`,
      happened: `They gave ${show(ids)}, and the first ticket was ${show(ticket)}.`,
      file: FILE,
    });
  });
}
