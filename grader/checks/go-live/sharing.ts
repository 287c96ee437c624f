// Stage 4: what two copies must agree on.
import { setTimeout as delay } from "node:timers/promises";
import {
  type Check,
  CheckFailure,
  HEAD_START_MS,
  type HttpReply,
  type HttpSender,
  happensSoon,
  show,
  stopover,
} from "../../toolbox/index.ts";
import { expectStatus, type LiveSite, SERVER_FILE, withSite } from "./site.ts";

const QUOTA = 3;
const MINUTE_MS = 60_000;
export const ABOUT_LEASES = { named: /lease|lock/i };

function write(site: LiveSite, sender: HttpSender = {}): Promise<HttpReply> {
  return site.send(site.question({ to: undefined }), sender).ended;
}

export const oneRunAtATime: Check = {
  id: "one-run-at-a-time",
  title: "a conversation has one run at a time, on whichever copy",
  about: ABOUT_LEASES,
  hints: [
    "Two copies share only Postgres. Which single statement lets exactly one of them win?",
    "Take the lease with INSERT … ON CONFLICT DO UPDATE … WHERE it has expired, and answer 409 if rowCount is 0. Delete it in a finally, before you send done.",
  ],
  run: (world) =>
    withSite(world, async (site, first) => {
      const second = await site.startCopy();
      const { reply, release } = await site.startHeld();
      const advice =
        "A Set in memory is one copy's own. A refused message must not free the conversation.";
      for (const [where, copy] of [
        ["another", second],
        ["the same", first],
        ["another", second],
      ] as const) {
        expectStatus(
          await write(site, copy),
          409,
          `a message to ${where} copy during a run`,
          advice,
        );
      }
      const elsewhere = await write(site, {
        origin: second.origin,
        conversationId: site.newConversation(),
      });
      expectStatus(
        elsewhere,
        200,
        "another conversation meanwhile",
        "Does a run keep one of the pool's connections for itself?",
      );

      first.beforeQuery = () => delay(2 * HEAD_START_MS);
      release();
      await happensSoon(() => reply.events.at(-1)?.type === "done");
      expectStatus(
        await write(site, second),
        200,
        "a message that is sent as soon as done has come",
        "Free the conversation, and await that, before you send done.",
      );
      await reply.done("the first message", "answered");
      first.beforeQuery = undefined;

      site.bringTogether(2);
      const gate = stopover();
      const replies = [first, second].map((copy) =>
        site.send(site.question({ screen: () => gate.wait().then(() => undefined) }), copy),
      );
      await happensSoon(() => replies.some(({ status = 200 }) => status !== 200));
      gate.release();
      await Promise.all(replies.map(({ ended }) => ended));
      const statuses = replies
        .map(({ status }) => status ?? "no response")
        .sort()
        .join(" and ");
      if (statuses !== "200 and 409") {
        throw new CheckFailure({
          expected:
            "Of two messages that reach two copies together, one gets 200 and the other 409.",
          happened: `They got ${statuses}.`,
          file: SERVER_FILE,
          advice:
            "Between a SELECT and an INSERT, the other copy can do both. Test and take in one statement.",
        });
      }

      const left = await site.startHeld();
      left.reply.hangUp();
      await happensSoon(() => left.request.signal.aborted);
      let next = await write(site, second);
      for (let tries = 0; next.status === 409 && tries < 20; tries++) {
        await delay(HEAD_START_MS);
        next = await write(site, second);
      }
      expectStatus(
        next,
        200,
        "a message after a hang-up",
        "Is the lease given up on every path, as in a finally block?",
      );
    }),
};

export const leaseExpires: Check = {
  id: "lease-expires",
  title: "a lease lasts while its copy lives, and ends when it dies",
  about: ABOUT_LEASES,
  hints: [
    "A copy that is killed runs no finally. How can the others tell it from one that is only slow?",
    "Set expires_at from now(), and move it on with setInterval. Give each lease a random holder, and name it when you renew and when you delete.",
  ],
  run: (world) =>
    withSite(world, async (site, first) => {
      const { leaseMs } = site.limits;
      const second = await site.startCopy();
      const cutOff = stopover();

      const old = await site.startHeld();
      first.beforeQuery = cutOff.wait;
      await site.ageRows(leaseMs / 2);
      expectStatus(await write(site, second), 409, "a message half of limits.leaseMs into a run");
      await site.ageRows(leaseMs / 2 + 1_000);
      expectStatus(
        await write(site, second),
        200,
        "a message limits.leaseMs after the conversation's copy has died",
        "The lease needs an expiry, in a timestamptz column, which the next taker compares with now().",
      );

      const current = await site.startHeld(second);
      cutOff.release();
      await site.passTime(leaseMs / 2);
      if (!(await happensSoon(() => old.request.signal.aborted))) {
        throw new CheckFailure({
          expected: "A run whose lease another copy has taken is aborted at its next renewal.",
          happened: "Half of limits.leaseMs later it was still going, beside the new run.",
          file: SERVER_FILE,
          advice:
            "Renew the lease by its holder, at least that often. If that changes no row, abort the run's signal.",
          mark: { call: old.request.call, note: "its lease was lost" },
        });
      }
      old.release();
      await old.reply.ended;
      expectStatus(
        await write(site, first),
        409,
        "a message during a run, after an older run that had lost its lease has ended",
        "The old run has freed the new run's lease. Does your DELETE name the holder?",
      );

      for (let quarter = 1; quarter <= 6; quarter++) {
        await site.passTime(leaseMs / 4);
        if (quarter < 5) continue;
        expectStatus(
          await write(site, first),
          409,
          "a message during a run that has lasted longer than limits.leaseMs",
          "Renew the lease for as long as the run goes on.",
        );
      }
      current.release();
      await current.reply.done("a run that outlasts its first lease", "answered");
    }),
};

/** Their other statuses are for other checks, and the history is for a later stage. */
async function expectOnlyMessagesLimited(site: LiveSite): Promise<void> {
  for (const [what, method, rest] of [
    ["a decision", "POST", "confirmations/none/reject"],
    ["a GET of the history", "GET", "messages"],
  ] as const) {
    if ((await site.call(method, rest)).status !== 429) continue;
    throw new CheckFailure({
      expected:
        "The quota counts only messages. A customer who has used it up can still do the rest.",
      happened: `The client got HTTP 429 for ${what}.`,
      file: SERVER_FILE,
      advice: "Count in the route for messages, and not in code that all routes share.",
    });
  }
}

export const quota: Check = {
  id: "quota",
  title: "a customer gets so many messages an hour, over all copies",
  about: { named: /quota/i },
  hints: [
    "Whose messages are counted, where is the count kept, and what can happen between reading it and writing it?",
    "Add 1 and read the result in one INSERT … ON CONFLICT DO UPDATE … RETURNING. Use CASE to start again once the hour is over.",
  ],
  run: (world) =>
    withSite(
      world,
      async (site, first) => {
        const copies = [first, await site.startCopy()];
        const held = await site.startHeld();
        // Whether it is refused is for another check to say.
        const wasRefused = (await write(site)).status === 409;
        held.release();
        await held.reply.ended;

        const left = QUOTA - (wasRefused ? 1 : 2);
        const burst = async (allowed: number, when: string, advice: string): Promise<void> => {
          const senders = Array.from({ length: QUOTA + 1 }, (_, place) => ({
            origin: copies[place % 2]?.origin,
            conversationId: site.newConversation(),
          }));
          site.bringTogether(senders.length);
          const replies = await Promise.all(senders.map((sender) => write(site, sender)));
          const statuses = replies.map(({ status }) => status).sort();
          if (statuses.every((status, place) => status === (place < allowed ? 200 : 429))) return;
          throw new CheckFailure({
            expected: `limits.messagesPerHour is ${QUOTA}. ${when}, ${senders.length} reach two copies together: ${allowed} get 200, and the rest 429.`,
            happened: `They got ${statuses.join(", ")}.`,
            file: SERVER_FILE,
            advice,
          });
        };
        await burst(
          left,
          "After one message and one 409",
          "Count for each customer, in one statement, and only once the conversation is known to be free.",
        );

        await site.ageRows(30 * MINUTE_MS);
        const before = world.api.calls.length;
        expectStatus(await write(site), 429, "a message half an hour later");
        const refused = await write(site);
        expectStatus(
          refused,
          429,
          "a message that follows a 429",
          "Does a 429 leave the conversation locked?",
        );
        const wait = refused.headers.get("retry-after") ?? "";
        const wasAsked = world.api.calls.length > before;
        if (wasAsked || !/^\d+$/.test(wait) || Math.abs(Number(wait) - 30 * 60) > 120) {
          throw new CheckFailure({
            expected:
              "Half an hour into the hour, a 429 has a Retry-After of about 1800 seconds, and costs no model call.",
            happened: wasAsked
              ? "The model was called."
              : `Its Retry-After was ${wait ? show(wait) : "missing"}.`,
            file: SERVER_FILE,
            advice:
              "Retry-After is the seconds that are left of the hour, as a whole number. The hour starts with the customer's first message, and a refused one does not move it.",
          });
        }
        await expectOnlyMessagesLimited(site);
        const neighbour = {
          customer: world.customers.other,
          conversationId: site.newConversation(),
        };
        expectStatus(await write(site, neighbour), 200, "another customer's first message");

        await site.ageRows(31 * MINUTE_MS);
        await burst(
          QUOTA,
          "In the next hour",
          "When the hour is over, does the count start again, with a new hour?",
        );
      },
      { messagesPerHour: QUOTA },
    ),
};
