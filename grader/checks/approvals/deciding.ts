import { type Check, CheckFailure, expectServedUsage, show, toolCallsOf } from "../../kit/index.ts";
import { AGENT_FILE, ApprovalDesk, expectDone, FILE, type Leg } from "./approval-desk.ts";

function expectResumed({ calls }: Leg): void {
  const call = calls.find((candidate) => toolCallsOf(candidate).length > 0);
  if (!call) return;
  throw new CheckFailure({
    expected: "decide resumes the stored run, at the call that was waiting.",
    happened: "The run started again, and the model chose its tools anew.",
    file: FILE,
    advice: "Give run() the state, in place of the customer's text.",
    mark: { call, note: "nobody approved this" },
  });
}

function reasonOf(error: unknown): unknown {
  return Object(error).reason;
}

async function expectRefusal(leg: Promise<Leg>, reason: string, what: string): Promise<void> {
  const [ending] = await Promise.allSettled([leg]);
  const cause = ending.status === "rejected" ? ending.reason : undefined;
  if (reasonOf(cause) === reason) return;
  throw new CheckFailure({
    expected: `${what} throws an ApprovalError with the reason "${reason}".`,
    happened: cause ? `It threw ${cause}` : "It resolved.",
    file: FILE,
    advice:
      reason === "already-decided"
        ? "Where is the first decision recorded, and can two callers both think that they came first?"
        : "Tell a missing key from text that cannot be parsed, or that RunState refuses.",
    cause,
  });
}

export const approves: Check = {
  id: "approved",
  title: "another process approves, and the refunds are filed",
  hints: [
    "The other process has the store and a db of its own. Whatever else it needs must be stored.",
    "A context that has been through JSON has no methods, and run() ignores a new one on resume.",
    "Use RunState.fromStringWithContext, with a RunContext made from the stored facts and this db.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const [, ...large] = desk.paid;
    const leg = await desk.approveElsewhere((await desk.pause(large)).approvalId);
    expectResumed(leg);
    const when = "After another process approves two refunds";
    expectDone(leg, when, "Is every interruption approved, before the state is run?");
    desk.expectRows(large, when, "Does the resumed tool get a db that works?");
    const stray = world.db.refunds.find(({ customerId }) => customerId !== world.customers.own.id);
    if (!stray) return;
    throw new CheckFailure({
      expected: `The refunds are filed for ${world.customers.own.id}.`,
      happened: `One has the customerId ${show(stray.customerId)}.`,
      file: FILE,
      advice: "The resumed context needs the stored customer as well as the new db.",
    });
  },
};

export const rejects: Check = {
  id: "rejected",
  title: "a rejection files nothing, and the customer is told",
  hints: [
    "A rejected call has a result too, and the model has yet to read it.",
    "Call state.reject for each interruption, and resume the run as you do after an approval.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const leg = await desk.decide((await desk.pause()).approvalId, "reject");
    desk.expectRows([], "After a rejection", "Does decide look at the decision?");
    expectResumed(leg);
    expectDone(leg, "After a rejection", "Reject each interruption, and then resume the run.");
  },
};

export const decidesOnce: Check = {
  id: "decided-once",
  title: "deciding twice, or at once, changes nothing",
  hints: [
    "The SDK resumes a state as often as it is asked to. Only the store and the database remember.",
    "store.add says whether its caller came first. Record the decision with it, before resuming.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const [, large, largest] = desk.paid;

    const rejected = (await desk.pause()).approvalId;
    await desk.decide(rejected, "reject");
    const late = desk.decide(rejected, "approve");
    await expectRefusal(late, "already-decided", "Approving after a rejection");
    desk.expectRows([], "After a rejection and a late approval", "Refuse before the run resumes.");

    const { approvalId } = await desk.pause();
    const approve = (): Promise<unknown> =>
      desk.decide(approvalId, "approve").catch((error) => {
        if (reasonOf(error) !== "already-decided") throw error;
      });
    await Promise.all([approve(), approve()]);
    await approve();
    const advice = "Each resume runs the tool. Is its idempotency key the same every time?";
    desk.expectRows([large], "After three approvals, two of them at once", advice, AGENT_FILE);

    const disputed = (await desk.pause([largest])).approvalId;
    const legs = [desk.decide(disputed, "approve"), desk.decide(disputed, "reject")] as const;
    const [approval] = await Promise.allSettled(legs);
    const loser = approval.status === "fulfilled" ? legs[1] : legs[0];
    await expectRefusal(loser, "already-decided", "Of two opposite decisions at once, one");
  },
};

export const countsBothLegs: Check = {
  id: "usage",
  title: "usage covers both legs, once each",
  hints: [
    "RunState.fromString carries usage on. fromStringWithContext counts from the RunContext's.",
    "Add the first leg's usage to the new RunContext's, or to the result's, in just one place.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const first = await desk.pause();
    expectServedUsage(first.value?.usage, first.calls, {
      subject: "The paused run's usage",
      file: FILE,
      advice: "A paused run's state has its usage so far.",
    });
    const { value, calls } = await desk.decide(first.approvalId, "approve");
    const isShort = Number(value?.usage?.requests) <= calls.length;
    expectServedUsage(value?.usage, world.api.calls, {
      subject: "The usage over both legs",
      file: FILE,
      advice: isShort
        ? "The first leg is lost. Where does a new RunContext start counting?"
        : "Is the first leg added to a state that has it already?",
    });
  },
};

export const refusesBadStates: Check = {
  id: "bad-state",
  title: "an unknown or damaged state is a clear error",
  hints: [
    "store.get gives undefined for a key that was never added.",
    "Put the parsing and RunState's loading in one try block, and throw ApprovalError from its catch.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const { approvalId } = await desk.pause();
    const unknown = desk.decide(`apr_${world.random.hex(8)}`, "approve");
    await expectRefusal(unknown, "unknown", "An id that was never issued");

    const { entries } = desk.store;
    const intact = [...entries];
    const damages = {
      "cut short": (text: string): string => text.slice(0, text.length / 2),
      'replaced by "{}"': (): string => "{}",
    };
    for (const [name, damage] of Object.entries(damages)) {
      entries.clear();
      for (const [key, text] of intact) entries.set(key, damage(text));
      await expectRefusal(desk.decide(approvalId, "approve"), "damaged", `Stored text ${name}`);
    }
  },
};
