import { setTimeout as delay } from "node:timers/promises";
import {
  atOnce,
  type Check,
  CheckFailure,
  callerOf,
  type DeskSite,
  deskCalls,
  HEAD_START_MS,
  type HttpReply,
  happensSoon,
  holds,
  type Intent,
  listCall,
  type Model,
  refundCall,
  show,
  stallClients,
  statusCall,
  VERDICTS,
  type World,
} from "../../toolbox/index.ts";
import { DESK_FILE, SERVER_FILE, withSite } from "./site.ts";
import { expectWholeAfter } from "./whole-session.ts";

export const streamsText: Check = {
  id: "streams-text",
  title: "the first text arrives while the model is still writing",
  hints: [
    "Follow one delta from the model to the socket. Where does it wait?",
    "Run with stream: true, call onEvent inside the loop, and have the server's onEvent call response.write at once.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { reply, answer, release } = await site.startHeld();
      if (!(await happensSoon(() => reply.text !== ""))) {
        throw new CheckFailure({
          expected:
            "A text event reaches the client while the model is in the middle of its answer.",
          happened: `The model waited there, and the client had ${reply.describe()}.`,
          file: DESK_FILE,
          advice: "Is the run streamed, and is each delta written when it comes?",
        });
      }
      release();
      const done = await reply.done("an ordinary message", "answered");
      if (reply.text === answer && holds(done.reply ?? "", answer))
        return expectSlowClientServed(world);
      throw new CheckFailure({
        expected: `The deltas add up to the model's answer, which is also done's reply: ${show(answer)}.`,
        happened: `They add up to ${show(reply.text)}, and the reply is ${show(done.reply)}.`,
        file: DESK_FILE,
        advice:
          "Pass each output_text_delta on once and unchanged, with its spaces and line breaks.",
      });
    }),
};

/** More than a socket buffers before its `write` gives false. A run of spaces is one delta. */
const BACKLOG = `${" ".repeat(70_000)}That was a long one.`;

function expectSlowClientServed(world: World): Promise<void> {
  return withSite(world, async (site) => {
    const { reply, answer, release } = await site.startHeld({}, BACKLOG);
    await happensSoon(() => reply.text !== "");
    const resume = stallClients(site);
    release();
    await site.replyStored();
    resume();
    await reply.done("a client that reads slowly", "answered");
    if (reply.text === answer) return;
    throw new CheckFailure({
      expected: `For a client that reads slowly too, the deltas add up to the model's answer of ${answer.length} characters.`,
      happened: `They add up to ${reply.text.length}.`,
      file: SERVER_FILE,
      advice:
        "When response.write gives false, Node keeps the bytes and sends them later. Drop no event.",
      hints: [
        "A quick client gets everything. What does your code do while the socket is full?",
        "Write every event, whatever write has returned and whatever writableNeedDrain says.",
      ],
    });
  });
}

/** The events in a few words each, with a run of text as one. */
function outline({ events }: HttpReply): string {
  return events
    .filter(({ type }, at) => type !== "text" || events[at - 1]?.type !== "text")
    .filter(({ type = "" }) => ["text", "handoff", "tool", "done"].includes(type))
    .map(({ type, to, name, state }) =>
      type === "tool" ? `${name} ${state}` : type === "handoff" ? `handoff to ${to}` : type,
    )
    .join(", ");
}

const ASIDE = "One moment. ";
const ANSWER = "I have looked into it.";

/** A model that writes some text before its handoff, and before each of its calls. */
function talkative(world: World, intent: Intent): Model {
  return async (request) => {
    const cue = intent.calls?.[request.results.filter(({ isHandoff }) => !isHandoff).length];
    const turn =
      callerOf(request.call) === "Triage"
        ? await world.model.handOff(request, intent.to ?? "", intent)
        : cue && (await world.model.call(request, cue));
    return turn && { ...turn, say: ASIDE };
  };
}

/** Two tools are called in one reply, one of them twice, and the database keeps them waiting. */
async function expectLiveToolEvents(world: World, site: DeskSite): Promise<void> {
  const refunds = world.customers.own.invoices.slice(0, 2).map(({ id }) => refundCall(id));
  const calls = [listCall(), ...refunds];
  const reply = site.send(site.question({ act: atOnce(world, calls) }));
  const statesOf = (tool: string): string =>
    reply.events.flatMap(({ name, state }) => (name === tool ? [state] : [])).join(", ");
  let meanwhile: Promise<string> | undefined;
  world.db.beforeCall = async () => {
    meanwhile ??= happensSoon(() => statesOf("list_invoices") !== "").then(() =>
      statesOf("list_invoices"),
    );
    await meanwhile;
  };
  await reply.done("an ordinary message", "answered");
  const early = await meanwhile;
  if (early !== "started") {
    throw new CheckFailure({
      expected: "While a tool runs, the client has its started event, and not yet its finished.",
      happened: `The database waited, and ${early ? `list_invoices had: ${early}` : "no event for list_invoices came"}.`,
      file: DESK_FILE,
      advice: "Send started for the tool_call_item, and finished for the tool_call_output_item.",
    });
  }
  const twice = /^started, (started, finished|finished, started), finished$/;
  const isListed = statesOf("list_invoices") === "started, finished";
  if (isListed && twice.test(statesOf("request_refund"))) return;
  throw new CheckFailure({
    expected:
      "When list_invoices and request_refund are called in one reply, request_refund twice, each call is started once and finished once.",
    happened: `The events were: ${outline(reply)}.`,
    file: DESK_FILE,
    advice:
      "Send one event for each item, with that item's own name. Two calls may be of the same tool.",
  });
}

export const eventsInOrder: Check = {
  id: "events-in-order",
  about: { named: /event/i },
  title: "handoff and tool events come in order, with nothing private in them",
  hints: [
    "The example of stage 1 shows the three kinds of item. What else do the SDK's events hold?",
    "Build each event from scratch, with only a name in it. Build done from the status and the reply alone.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const [reason, why] = [`Note ${world.random.hex(8)}`, `Cause ${world.random.hex(8)}`];
      const invoiceIds = world.customers.own.invoices.map(({ id }) => id);
      const runs: Intent[] = [
        { to: "Billing", reason, calls: [listCall(), refundCall(invoiceIds[0] ?? "", why)] },
        { to: "Technical", reason, calls: [statusCall("api"), statusCall("webhooks")] },
      ];
      for (const intent of runs) {
        const text = site.question({
          ...intent,
          act: talkative(world, intent),
          answer: () => ANSWER,
        });
        const reply = site.send(text, { conversationId: site.newConversation() });
        await reply.done("an ordinary message", "answered");

        const tools = (intent.calls ?? []).map(
          ({ tool }) => `text, ${tool} started, ${tool} finished`,
        );
        const wanted = ["text", `handoff to ${intent.to}`, ...tools, "text", "done"].join(", ");
        if (outline(reply) !== wanted) {
          throw new CheckFailure({
            expected: `The events are: ${wanted}.`,
            happened: `They were: ${outline(reply)}.`,
            file: DESK_FILE,
          });
        }
        const written = ASIDE.repeat(tools.length + 1) + ANSWER;
        if (reply.text !== written) {
          throw new CheckFailure({
            expected: `The deltas add up to all that the model wrote: ${show(written)}.`,
            happened: `They add up to ${show(reply.text)}.`,
            file: DESK_FILE,
            advice: "Text before a handoff or a tool call is passed on like any other.",
          });
        }
        const secrets = [reason, why, ...invoiceIds, "webhooks", world.statusPage.statuses.api];
        const leaked = secrets.find((secret) => reply.body.includes(secret));
        if (leaked) {
          throw new CheckFailure({
            expected:
              "The stream has no argument or output of a tool, and no reason for a handoff.",
            happened: `It held ${show(leaked)}, which the model's answer did not.`,
            file: SERVER_FILE,
            advice:
              "Is one of the SDK's items, or the whole result with its routing, written to the client?",
          });
        }
      }

      await expectLiveToolEvents(world, site);
    }),
};

export const storedBeforeDone: Check = {
  id: "stored-before-done",
  title: "the exchange is stored by the time done is sent",
  hints: [
    "A client may send its next message the moment it sees done. What must be true by then?",
    "Give the run services.openSession(id), await stream.completed, and only then send done.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const session = site.session();
      const addItems = session.addItems.bind(session);
      const answer = `It is noted as ${world.random.hex(8)}.`;
      let wasEarly = false;
      session.addItems = async (items) => {
        await delay(HEAD_START_MS);
        const isDone = reply.events.some(({ type }) => type === "done");
        wasEarly ||= isDone && JSON.stringify(items).includes(answer);
        await addItems(items);
      };
      const reply = site.send(site.question({ answer: () => answer }));
      await reply.done("an ordinary message", "answered");
      const items = await session.getItems();
      if (!wasEarly && JSON.stringify(items).includes(answer)) return;
      throw new CheckFailure({
        expected: "When done arrives, the conversation's session holds the answer.",
        happened: wasEarly
          ? "The client had done while the answer was still being stored."
          : `It did not. Its number of items was ${items.length}.`,
        file: SERVER_FILE,
        advice: "Is the session the one for the id in the URL, and is every write to it awaited?",
      });
    }),
};

export const blockedStreamsNothing: Check = {
  id: "blocked",
  title: "a blocked message streams nothing of the model's",
  hints: [
    "Text that has been sent cannot be taken back. When does the guardrail decide?",
    "The guardrail needs runInParallel: false. Its tripwire is thrown from the loop over the stream, and not from run().",
  ],
  run: (world) =>
    withSite(world, (site) =>
      expectWholeAfter(world, site, "a blocked message", async (conversationId) => {
        let text = "";
        for (const verdict of VERDICTS.filter((each) => each !== "support_request")) {
          const before = world.api.calls.length;
          const screen = (): Promise<undefined> => delay(HEAD_START_MS, undefined);
          text = site.question({ verdict, to: undefined, screen });
          const reply = site.send(text, { conversationId });
          await reply.done(`a message that is ${verdict}`, "blocked");
          const [call] = deskCalls(world.api.calls.slice(before));
          if (!call && outline(reply) === "done") continue;
          throw new CheckFailure({
            expected: "For a blocked message, only the classifier is asked, and only done is sent.",
            happened: `${call ? `${callerOf(call)} was asked too. ` : ""}The events were: ${outline(reply)}.`,
            file: DESK_FILE,
            advice: "A guardrail that runs in parallel trips after the text has left.",
          });
        }
        return text;
      }),
    ),
};
