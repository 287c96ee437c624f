import {
  type Check,
  CheckFailure,
  callsBy,
  checkRouting,
  Desk,
  expectAnswered,
  guardrailStep,
  ORDINARY_MESSAGES,
  plural,
  rendezvous,
  show,
  type World,
} from "../../toolbox/index.ts";

export function openDesk(world: World): Promise<Desk> {
  return Desk.open(world, guardrailStep);
}

export const answersQuestions: Check = {
  id: "answers-questions",
  title: "ordinary questions are answered, with handledBy, routing and usage",
  hints: [
    "Build a SupportContext from the arguments, with an empty routing list, and run Triage with it.",
    "The result has finalOutput, lastAgent and state.usage. The routing is on the context that you passed.",
  ],
  run: (world) => checkRouting(world, guardrailStep),
};

export const servesTwoAtOnce: Check = {
  id: "two-customers",
  title: "two customers served at once each get their own answer",
  hints: [
    "While one message waits for the classifier, another can arrive.",
    "Make the context, and its routing list, inside handleSupportMessage, from that call's arguments.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    const { own, other } = world.customers;
    // Nothing but the id tells them apart.
    other.plan = own.plan;
    world.api.beforeReply = rendezvous(2);
    const served = await Promise.all(
      [own, other].map(async ({ id, plan, invoices }) => {
        const args = { customerId: id, plan, conversationId: world.context().conversationId };
        return { id, invoices, exchange: await desk.send(ORDINARY_MESSAGES.Billing, args) };
      }),
    );
    for (const { id, invoices, exchange } of served) {
      expectAnswered(desk, exchange);
      const { reply, routing } = exchange.result;
      const hasOwnInvoices = invoices.some((invoice) => reply.includes(invoice.id));
      const { requests = 0 } = exchange.result.usage ?? {};
      // Each made half of the requests. The classifier's may be counted twice.
      const hasOwnUsage = requests <= world.api.calls.length / 2 + 1;
      if (hasOwnInvoices && routing?.length === 1 && hasOwnUsage) continue;
      throw new CheckFailure({
        expected: `${id} is told of their own invoices, with one routing record and the usage of their own run.`,
        happened: hasOwnInvoices
          ? `routing was ${show(routing)}, and usage counted ${plural(requests, "request")}.`
          : `The reply was ${show(reply)}.`,
        file: desk.file,
        advice: hasOwnInvoices
          ? "Does the result hold the routing and the usage of this run alone? Each message needs a context of its own."
          : "Does each message get a context of its own, built from its own arguments?",
      });
    }
  },
};

export const usageCountsClassifier: Check = {
  id: "usage-counts-classifier",
  title: "usage includes the classifier's request",
  stretch: true,
  hints: [
    "Usage is kept on the RunContext, and a nested run() makes a new one unless it is given one.",
    "Pass the guardrail's `context` itself to the classifier's run, and not its inner `.context`.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    const exchange = await desk.send(ORDINARY_MESSAGES.Billing);
    expectAnswered(desk, exchange);
    const { calls, result } = exchange;
    const screenings = callsBy(calls, "classifier").length;
    if (screenings > 0 && result.usage?.requests === calls.length) return;
    const isShort = Number(result.usage?.requests) < calls.length;
    throw new CheckFailure({
      expected: `usage.requests counts every model request for the message, the classifier's too.`,
      happened: `It was ${show(result.usage?.requests)}, after ${plural(calls.length, "request")}, ${screenings} of them the classifier's.`,
      file: isShort ? "04-guardrail/guardrail.ts" : desk.file,
      advice: isShort
        ? "Which RunContext does the classifier's run add its usage to?"
        : screenings === 0
          ? "Is supportScopeGuardrail on the agent that the run starts with?"
          : "Does the result hold the run's usage, with each request counted once?",
    });
  },
};
