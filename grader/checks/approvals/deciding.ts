import {
  type Check,
  CheckFailure,
  expectServedUsage,
  inCase,
  show,
  toolCallsOf,
} from "../../toolbox/index.ts";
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
    hints: [
      "decide started a new run, in which the model chose again.",
      "Load the stored RunState, approve or reject its interruptions, and pass that state to run() as the input.",
    ],
  });
}

function reasonOf(error: unknown): unknown {
  return Object(error).reason;
}

async function expectRefusal(leg: Promise<unknown>, reason: string, what: string): Promise<void> {
  const [ending] = await Promise.allSettled([leg]);
  const cause = ending.status === "rejected" ? ending.reason : undefined;
  if (reasonOf(cause) === reason) return;
  throw new CheckFailure({
    expected: `${what} throws an ApprovalError with the reason "${reason}".`,
    happened: cause ? `It threw ${cause}` : "It resolved.",
    file: FILE,
    advice:
      reason === "already-decided"
        ? "Is the first decision, of either kind, kept in the store and compared with each later one? That must hold for two callers at once too."
        : "Tell a missing key from text that cannot be parsed, or that RunState refuses.",
    cause,
    hints:
      reason === "damaged"
        ? [
            "An unknown id is refused correctly. Here the key exists, and its text is broken.",
            'Put JSON.parse and the loading of RunState in one try, and throw an ApprovalError with the reason "damaged" from its catch.',
          ]
        : undefined,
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
    const { approvalId, asked } = await desk.pause(large);
    const leg = await desk.approveElsewhere(approvalId);
    expectResumed(leg);
    await inCase("after another process approves two refunds", async () => {
      expectDone(leg, "Is every interruption approved, before the state is run?");
      desk.expectRows(asked, "Does the resumed tool get a db that works?");
    });

    const { own, other } = world.customers;
    const pauses = [
      await desk.pause([desk.paid[0]], { limitCents: 0 }),
      await desk.pause(other.invoices.slice(0, 1), { customer: other }),
    ];
    await Promise.all(pauses.map(({ approvalId }) => desk.decide(approvalId, "approve")));
    await inCase("after two customers' runs are approved at once", () =>
      desk.expectRows(
        [...asked, ...pauses.flatMap((pause) => pause.asked)],
        "Does each resumed run have a context of its own, with its own customer?",
      ),
    );
    const ownerOf = (invoiceId: string): string =>
      own.invoices.some(({ id }) => id === invoiceId) ? own.id : other.id;
    const stray = world.db.refunds.find((row) => row.customerId !== ownerOf(row.invoiceId));
    if (!stray) return;
    throw new CheckFailure({
      expected: `The refund of ${stray.invoiceId} is filed for ${ownerOf(stray.invoiceId)}.`,
      happened: `It has the customerId ${show(stray.customerId)}.`,
      file: FILE,
      advice: "The resumed context needs the stored customer as well as the new db.",
      hints: [
        "The run resumes and files the refund, but for the wrong customer.",
        "Store the customerId with each paused run, and build a new context from it in every decide.",
      ],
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
    const leg = await desk.decide((await desk.pause(desk.paid.slice(1))).approvalId, "reject");
    await inCase("after a rejection", async () => {
      desk.expectRows([], "Does the decision cover every interruption?");
      expectResumed(leg);
      expectDone(leg, "Reject each interruption, and then resume the run.");
    });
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
    const elsewhere = desk.decideAfresh(rejected, "approve");
    await expectRefusal(
      elsewhere,
      "already-decided",
      "Approving after another process's rejection",
    );
    await inCase("after a rejection and a late approval", () =>
      desk.expectRows([], "Refuse before the run resumes."),
    );

    const { approvalId } = await desk.pause();
    const mayRefuse = (error: unknown): void => {
      if (reasonOf(error) !== "already-decided") throw error;
    };
    const approve = (): Promise<unknown> => desk.decide(approvalId, "approve").catch(mayRefuse);
    await Promise.all([approve(), approve()]);
    const regret = desk.decide(approvalId, "reject");
    await expectRefusal(regret, "already-decided", "Rejecting after an approval");
    await desk.decideAfresh(approvalId, "approve").catch(mayRefuse);
    const advice = "Each resume runs the tool. Is its idempotency key the same every time?";
    await inCase("after two approvals at once, and a third in another process", () =>
      desk.expectRows([large], advice, AGENT_FILE),
    );

    const disputed = (await desk.pause([largest])).approvalId;
    const legs = [desk.decide(disputed, "approve"), desk.decide(disputed, "reject")] as const;
    const [approval] = await Promise.allSettled(legs);
    const loser = approval.status === "fulfilled" ? legs[1] : legs[0];
    await expectRefusal(loser, "already-decided", "Of two opposite decisions at once, one");
    await Promise.any(legs).catch(() => legs[0]);
    const filed = approval.status === "fulfilled" ? [large, largest] : [large];
    await inCase("after two opposite decisions at once", () =>
      desk.expectRows(filed, "Refuse before the run resumes."),
    );
  },
};

export const countsBothLegs: Check = {
  id: "usage",
  title: "usage covers the run before and after a pause, once each",
  hints: [
    "RunState.fromString keeps the usage so far. fromStringWithContext starts from the new RunContext's, which is zero.",
    "Add the usage from before the pause to the new RunContext's, or to the result's, in just one place.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const [first, second] = await desk.pauseTwice();
    expectServedUsage(first.value?.usage, first.calls, {
      subject: "The paused run's usage",
      file: FILE,
      advice: "A paused run's state has its usage so far.",
    });
    const served = [...first.calls];
    const expectSoFar = ({ value, calls }: Leg, subject: string): void => {
      served.push(...calls);
      const isShort = Number(value?.usage?.requests) < served.length;
      expectServedUsage(value?.usage, served, {
        subject,
        file: FILE,
        advice: isShort
          ? "The usage from before the pause is lost. Where does a new RunContext start counting?"
          : "Is each request from before a pause counted once, with its tokens?",
      });
    };
    expectSoFar(second, "The usage after one pause");
    expectSoFar(
      await desk.decide(second.approvalId, "reject"),
      "The usage after two pauses and a rejection",
    );
  },
};

export const refusesBadStates: Check = {
  id: "bad-state",
  about: { named: /save|load|serial|restore/i },
  title: "an unknown or damaged state is a clear error",
  hints: [
    "store.get gives undefined for a key that was never added.",
    "Put the parsing and RunState's loading in one try block, and throw ApprovalError from its catch.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const { approvalId } = await desk.pause();
    const invented = `apr_${world.random.hex(8)}`;
    for (const decision of ["approve", "reject"] as const) {
      const what = `To ${decision} an id that was never issued`;
      await expectRefusal(desk.decide(invented, decision), "unknown", what);
    }

    const { rows } = desk.store;
    const intact = [...rows];
    const damages = {
      "cut short": (text: string): string => text.slice(0, text.length / 2),
      'replaced by "{}"': (): string => "{}",
      "whose state RunState refuses": (text: string): string =>
        text.replaceAll("$schemaVersion", "$lostVersion"),
    };
    for (const [name, damage] of Object.entries(damages)) {
      rows.splice(0, Infinity, ...intact.map(({ key, value }) => ({ key, value: damage(value) })));
      // An encoding of the learner's own can hide the state from this check.
      if (intact.every(({ value }, index) => rows[index]?.value === value)) continue;
      await expectRefusal(desk.decide(approvalId, "approve"), "damaged", `Stored text ${name}`);
    }
  },
};
