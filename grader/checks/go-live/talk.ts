// The playground writes to the learner's server over HTTP, as a chat page would.
import { goLiveLab } from "../../course/labs/go-live.ts";
import { deskSuggestions, HttpReply, listen, type Reply, type Talk } from "../../toolbox/index.ts";
import { LIMITS, SERVER_FILE } from "./site.ts";
import { type OpenedTicket, TicketLog } from "./tickets.ts";

type Sender = Parameters<NonNullable<Awaited<ReturnType<Talk>>["decide"]>>[2];

export const talk: Talk = async (world, keep) => {
  const pool = await world.postgres();
  await (await world.load(goLiveLab, "migrate"))(pool);
  /** By conversation, whose id also serves as the token. */
  const senders = new Map<string, Sender>();
  const log = keep<object>("Log");
  const { server } = await (await world.load(goLiveLab, "createLiveServer"))({
    db: world.db,
    pool,
    tickets: new TicketLog(world, keep<OpenedTicket>("Tickets")),
    limits: { ...LIMITS, messagesPerHour: 20, leaseMs: 5_000 },
    log: (line) => void log.push(line),
    async authenticate(token) {
      const sender = senders.get(token);
      return sender && { customerId: sender.customerId, plan: sender.plan };
    },
    claimConversation: async (_id, customerId) => customerId,
    openSession: (id) => (senders.get(id) as Sender).session,
  });
  const origin = await listen(server);

  function post(sender: Sender, rest: string, body?: string): Promise<HttpReply> {
    const id = sender.conversationId.replace(/[^\w-]/g, "_");
    senders.set(id, sender);
    const init = { body, headers: { authorization: `Bearer ${id}` } };
    const files = { server: SERVER_FILE, desk: SERVER_FILE };
    const reply = new HttpReply(`${origin}/conversations/${id}/${rest}`, init, files);
    sender.signal.addEventListener("abort", () => reply.hangUp());
    return reply.ended;
  }

  return {
    about: "Each message goes to your server over HTTP. The quota is 20 messages an hour.",
    suggestions: [...deskSuggestions(world), "Please escalate this to a human."],
    send: async (message) =>
      replyOf(await post(message, "messages", JSON.stringify({ text: message.text }))),
    async decide(approvalId, decision, sender) {
      const replies: string[] = [];
      for (const id of approvalId.split(" ")) {
        const response = await post(sender, `confirmations/${id}/${decision}`);
        if (response.status !== 200) return replyOf(response);
        replies.push(JSON.parse(response.body).reply);
      }
      return replies.join("\n");
    },
  };
};

function replyOf(response: HttpReply): Reply {
  const { events } = response;
  const done = events.find(({ type }) => type === "done");
  if (!done) return { status: "unavailable", reply: `The client got ${response.describe()}.` };
  const cards = events.filter(({ type }) => type === "confirm");
  const handledBy = events.findLast(({ type }) => type === "handoff")?.to;
  if (cards.length === 0) return { status: done.status, reply: done.reply ?? "", handledBy };
  const questions = cards.map(
    ({ invoiceId, amountCents }) =>
      `Refund $${(Number(amountCents) / 100).toFixed(2)} for ${invoiceId}?`,
  );
  return {
    reply: [done.reply, ...questions].join("\n"),
    approvalId: cards.map(({ id }) => id).join(" "),
  };
}
