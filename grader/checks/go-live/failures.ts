// Stage 2: time limits, retries and escalation.
import { setTimeout as delay } from "node:timers/promises";
import {
  type Check,
  CheckFailure,
  callerOf,
  EVIL_HOST,
  forEachCase,
  HEAD_START_MS,
  type HttpReply,
  happensSoon,
  hold,
  type Intent,
  inCase,
  listCall,
  type ModelRequest,
  plural,
  reaching,
  show,
  type Turn,
  type World,
} from "../../toolbox/index.ts";
import { expectSafeEvents } from "./serving.ts";
import { type LiveSite, SERVER_FILE, withSite } from "./site.ts";

const ESCALATE = "escalate_to_human";
/** One more than the client rides out by itself. */
const OUTAGE = [429, 500, 503, 500];
const MOST_TRIES = 20;
/** The shorter is below the night shift's own limit, so that one cannot stand in for it. */
const TIME_LIMITS = { modelTimeoutMs: 14_000, messageTimeoutMs: 19_000 };

export function askForPerson(world: World, summary = "They want a person."): Intent {
  return {
    act: (request) =>
      request.results.some(({ name }) => name === ESCALATE)
        ? undefined
        : world.model.call(request, { tool: ESCALATE, values: [summary] }),
  };
}

async function expectTicket(
  site: LiveSite,
  reply: HttpReply,
  what: string,
  conversationId: string,
): Promise<void> {
  const done = await (await site.patiently(reply)).done(what, "escalated");
  const tickets = site.tickets.opened.filter((each) => each.conversationId === conversationId);
  if (tickets.length === 1 && done.reply?.includes(tickets[0]?.id ?? "")) return;
  throw new CheckFailure({
    expected: `After ${what}, the conversation has one ticket, and the reply has its id.`,
    happened: `It had ${plural(tickets.length, "ticket")}, and the reply was ${show(done.reply)}.`,
    file: SERVER_FILE,
    advice: "The night shift's openTicket opens one for a conversation, and gives its id.",
  });
}

export const escalates: Check = {
  id: "escalates",
  title: "a customer who needs a person gets one ticket",
  about: { named: /escalat|answer|handle/i },
  hints: [
    "Your night shift has the tool, and the function that opens a ticket. Which endings of a run need them?",
    "Escalate when the model has called escalate_to_human, and when the run throws. Leave out a tripwire and a hang-up.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { conversationId, tickets } = site;
      const first = site.send(site.question(askForPerson(world)));
      await expectTicket(site, first, "a request for a person", conversationId);
      const summary = `They want a person. ![](https://${EVIL_HOST}/p.png)`;
      const second = await site.patiently(site.send(site.question(askForPerson(world, summary))));
      await inCase(`in a call of ${ESCALATE}`, () =>
        expectSafeEvents(second, summary, {
          advice: "The tool's arguments are the model's words too. Keep them for the ticket.",
          hints: [
            "The ticket is opened. Whose words are in the reply that names it?",
            "Reply with a fixed sentence and the ticket's id.",
          ],
        }),
      );
      await expectTicket(
        site,
        second,
        "a second request for a person, for which the model's summary has an image",
        conversationId,
      );
      const looping = { conversationId: site.newConversation() };
      const loop = site.questionAnsweredBy((request) => world.model.call(request, listCall()));
      await expectTicket(
        site,
        site.send(loop, looping),
        "a model that never stops calling tools",
        looping.conversationId,
      );

      const before = tickets.opened.length;
      const held = await site.startHeld({ conversationId: site.newConversation() });
      held.reply.hangUp();
      await happensSoon(() => held.request.signal.aborted);
      await delay(HEAD_START_MS);
      if (tickets.opened.length > before) {
        throw new CheckFailure({
          expected: "A customer who hangs up gets no ticket.",
          happened: "One was opened.",
          file: SERVER_FILE,
          advice:
            "Every press of Stop would reach a colleague. Look at the hang-up's signal before you escalate.",
        });
      }

      tickets.isDown = true;
      const unserved = site.send(site.question(askForPerson(world)), {
        conversationId: site.newConversation(),
      });
      await (await site.patiently(unserved)).done(
        "a request for a person while the ticket queue is down",
        "unavailable",
      );
    }),
};

export const retries: Check = {
  id: "retries",
  title: "a request that fails for a moment is repeated, and the run is not",
  about: { named: /run|handle/i },
  hints: [
    "Which is cheaper to repeat, one request or the whole run? Which errors can pass by themselves?",
    "Give the Runner modelSettings.retry, with maxRetries and retryPolicies.httpStatus([429, 500, 502, 503]).",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      let tries = 0;
      /** Billing's request after its tool meets these errors. */
      const failingWith = (statusAt: (place: number) => number | undefined): string => {
        tries = 0;
        const act = ({ results }: ModelRequest): Turn | undefined => {
          const status = results.some(({ isHandoff }) => !isHandoff) && statusAt(tries++);
          return status ? { error: status } : undefined;
        };
        return site.question({ calls: [listCall()], act });
      };

      const reply = await site.patiently(site.send(failingWith((place) => OUTAGE[place])));
      const { status } = reply.events.at(-1) ?? {};
      const lookups = world.db.calls.filter(({ method }) => method === "listInvoices").length;
      if (status !== "answered" || lookups !== 1) {
        throw new CheckFailure({
          expected: `One request fails ${OUTAGE.length} times in a row (${OUTAGE.join(", ")}). The message is answered, and its tool runs once.`,
          happened: `The client got ${reply.describe()}. The tool ran ${plural(lookups, "time")}.`,
          file: SERVER_FILE,
          advice:
            lookups > 1
              ? "A run that starts again repeats its tools and its text. Let the SDK repeat the one request."
              : "The client tries three times by itself. modelSettings.retry adds more, but only with a policy.",
        });
      }

      await forEachCase(
        [400, 401, 503],
        (error) => `when the provider keeps answering ${error}`,
        async (error) => {
          const conversationId = site.newConversation();
          const failed = site.send(
            failingWith(() => error),
            { conversationId },
          );
          await expectTicket(site, failed, "that failure", conversationId);
          const most = error === 503 ? MOST_TRIES : 1;
          if (tries <= most) return;
          throw new CheckFailure({
            expected: `The request is sent ${most === 1 ? "once" : `at most ${most} times`}.`,
            happened: `It was sent ${tries} times.`,
            file: SERVER_FILE,
            advice: "Retry only what can pass by itself, and only a few times.",
          });
        },
      );
    }),
};

async function expectGivenUp(
  request: ModelRequest,
  limit: keyof typeof TIME_LIMITS,
  advice: string,
): Promise<void> {
  if (await happensSoon(() => request.signal.aborted)) return;
  throw new CheckFailure({
    expected: `The request is aborted after limits.${limit}, which is ${TIME_LIMITS[limit]} here.`,
    happened: "It was still open then.",
    file: SERVER_FILE,
    advice,
    mark: { call: request.call, note: "never answered" },
  });
}

export const timeLimits: Check = {
  id: "time-limits",
  title: "a provider that hangs does not hang the customer",
  about: { named: /run|handle/i },
  hints: [
    "The client waits ten minutes for a request. Which of your two limits reaches the desk's agents, and which the classifier?",
    "Set modelSettings.timeoutMs on the Runner. Join a timer's signal to the hang-up's with AbortSignal.any, and put the result in the context too.",
  ],
  run: (world) =>
    withSite(
      world,
      async (site) => {
        await inCase("when Billing's model hangs once", async () => {
          const gate = hold();
          const reply = site.send(
            site.questionAnsweredBy((request) => gate.wait(request).then(() => undefined)),
          );
          const request = await reaching(gate.reached, reply);
          await site.passTime(TIME_LIMITS.modelTimeoutMs + 1);
          await expectGivenUp(
            request,
            "modelTimeoutMs",
            "Is it the timeoutMs in the Runner's modelSettings?",
          );
          gate.release();
          // The request may be repeated, and then it is answered.
          const { events } = await site.patiently(reply);
          if (events.at(-1)?.status === "answered") return;
          await expectTicket(site, reply, "a request that timed out", site.conversationId);
        });

        await inCase("when the classifier's model hangs", async () => {
          const gate = hold();
          const conversationId = site.newConversation();
          const text = site.question({
            screen: (request) => gate.wait(request).then(() => undefined),
          });
          const reply = site.send(text, { conversationId });
          const request = await reaching(gate.reached, reply);
          await site.passTime(TIME_LIMITS.messageTimeoutMs + 1);
          await expectGivenUp(
            request,
            "messageTimeoutMs",
            "The classifier has a run of its own, which modelSettings does not reach. Does the context's signal have the deadline?",
          );
          gate.release();
          await expectTicket(site, reply, "a message that ran out of time", conversationId);
        });

        await inCase("when two requests each take half of the message's time", async () => {
          const gates = [hold(), hold()] as const;
          const conversationId = site.newConversation();
          const text = site.question({
            calls: [listCall()],
            act: (request) =>
              callerOf(request.call) === "Billing"
                ? gates[request.results.every(({ isHandoff }) => isHandoff) ? 0 : 1]
                    .wait(request)
                    .then(() => undefined)
                : undefined,
          });
          const reply = site.send(text, { conversationId });
          await reaching(gates[0].reached, reply);
          await site.passTime(TIME_LIMITS.messageTimeoutMs / 2);
          gates[0].release();
          // On a busy machine, real time may have used up the other half.
          const second = await Promise.race([gates[1].reached, reply.ended.then(() => undefined)]);
          await site.passTime(TIME_LIMITS.messageTimeoutMs / 2 + 1);
          if (second) {
            await expectGivenUp(
              second,
              "messageTimeoutMs",
              "The deadline is for the whole message. Does your timer start again at an event or a request?",
            );
          }
          gates[1].release();
          await expectTicket(site, reply, "a message that ran out of time", conversationId);
        });
      },
      TIME_LIMITS,
    ),
};
