import { isDeepStrictEqual } from "node:util";
import {
  blameDroppedReasoning,
  type Check,
  CheckFailure,
  checkHistoryKept,
  checkSession,
  cueFollowUp,
  Desk,
  expectAnswered,
  expectSecondInvoice,
  FOLLOW_UP,
  ORDINARY_MESSAGES,
  plural,
  SESSION_FILE,
  sendTo,
  sessionsStep,
  show,
  timesStored,
} from "../../toolbox/index.ts";

function failInSecondProcess(cause: unknown): never {
  if (cause instanceof CheckFailure) throw cause;
  throw new CheckFailure({
    expected: `After a kill, a new process migrates, and answers ${show(FOLLOW_UP)}.`,
    happened: "The first process had worked, and the new one threw.",
    file: SESSION_FILE,
    advice:
      "What is in the database already, and what starts again from nothing, such as a counter?",
    cause,
  });
}

export const usesSession: Check = {
  id: "uses-session",
  title: "the desk remembers, through the session that it is given",
  hints: [
    "The `message` that handleSupportMessage is given already has a `session`. The run has to be told of it.",
    "Pass it as the run's session option, with only the new text as input. The SDK does the rest.",
  ],
  run: (world) => checkSession(world, sessionsStep),
};

export const keepsHistory: Check = {
  id: "keeps-history",
  title: "nothing is deleted from the session, or stored twice",
  hints: [
    "A run stores its new items once, at its end. One that throws, as a blocked one does, stores nothing.",
    "Leave popItem, clearSession and addItems to the SDK, and have trimHistory return items unchanged.",
  ],
  run: (world) => checkHistoryKept(world, sessionsStep),
};

export const survivesRestart: Check = {
  id: "survives-restart",
  title: "a conversation continues after the process is killed",
  hints: [
    "The second process shares nothing with the first but the database.",
    "Look for state at the top of the file or in a field: a cache, a queue of writes, a counter.",
    "Await one INSERT in addItems, SELECT in every getItems, and let Postgres number the rows.",
  ],
  async run(world) {
    const desk = await Desk.open(world, sessionsStep);
    const { file } = desk;
    const { conversationId } = world.context();
    const [killed, restarted] = await Promise.all([world.startProcess(), world.startProcess()]);
    const first = await sendTo(world, killed, {
      step: sessionsStep,
      conversationId,
      text: ORDINARY_MESSAGES.Billing,
    });
    await killed.kill();
    expectAnswered(desk, first);
    if (timesStored(first.after, first.text) === 0) {
      throw new CheckFailure({
        expected: `After ${show(first.text)}, the PostgresSession holds that exchange.`,
        happened: `Even before the kill, getItems() gave ${plural(first.after.length, "item")}, without the message.`,
        file,
        advice: "Is the session given to the run? If it is, does addItems store what it is given?",
        hints: [
          "Nothing was stored even before the kill, so the restart is not the cause.",
          "Pass `session` to the run, and have addItems await an INSERT for each item.",
        ],
      });
    }

    cueFollowUp(world);
    const second = await sendTo(world, restarted, {
      step: sessionsStep,
      conversationId,
      text: FOLLOW_UP,
    }).catch(async (error) => {
      await blameDroppedReasoning(world, first.after, world.api.calls);
      return failInSecondProcess(error);
    });
    if (!isDeepStrictEqual(second.before, first.after)) {
      throw new CheckFailure({
        expected: `A new process finds the ${plural(first.after.length, "item")} that the killed one stored.`,
        happened:
          second.before.length === first.after.length
            ? "It found as many, but changed or in another order."
            : `After migrate, it found ${second.before.length}.`,
        file: SESSION_FILE,
        advice:
          "Does migrate keep the rows that it finds? If so, what did the first process know that the database does not?",
      });
    }
    expectAnswered(desk, second);
    expectSecondInvoice([first, second], {
      file,
      advice: "The history survived. Does all of it reach the model?",
    });

    const old = second.after.slice(0, first.after.length);
    const added = second.after.slice(first.after.length);
    if (isDeepStrictEqual(old, first.after) && timesStored(added, FOLLOW_UP) > 0) return;
    throw new CheckFailure({
      expected: "What the new process stores comes after all that the old one did.",
      happened:
        timesStored(second.after, FOLLOW_UP) > 0
          ? "getItems() gave the new exchange in among the old items, or in their place."
          : "getItems() did not give the new exchange at all.",
      file: SESSION_FILE,
      advice: "Where does a row's number come from? A counter in the process starts again.",
      hints: [
        "The old items survived the restart. The new ones are numbered wrongly, or not stored.",
        "Let Postgres number the rows, and ORDER BY that number.",
      ],
    });
  },
};
