// The learner's start and decide, on a store that the checks can look into.
import type * as Approvals from "../../course/labs/approvals.ts";
import { approvalsLab } from "../../course/labs/approvals.ts";
import {
  answerOf,
  atOnce,
  CheckFailure,
  type Customer,
  defineTask,
  type Intent,
  type Invoice,
  type ModelCall,
  observe,
  type Plan,
  plural,
  refundCall,
  repeatsAnswer,
  show,
  toolCallsOf,
  type UsageTotals,
  type World,
} from "../../toolbox/index.ts";
import { MemoryStore, type PaidInvoices, paidInvoicesOf } from "./services.ts";

export const FILE = "extras/approvals/approvals.ts";
export const AGENT_FILE = "extras/approvals/refund-agent.ts";

/** One call of start or decide, and the model calls that it made. */
export interface Leg {
  /** A learner's outcome may lack any field. */
  value:
    | {
        status?: string;
        usage?: UsageTotals;
        reply?: string;
        approvalId?: string;
        asks?: Approvals.Ask[];
      }
    | undefined;
  calls: ModelCall[];
}

const approveTask = defineTask(
  "approve",
  async (site, input: { approvalId: string; rows: MemoryStore["rows"] }): Promise<Leg["value"]> => {
    const decide = await site.load(approvalsLab, "decide");
    const store = new MemoryStore(input.rows);
    const outcome: Leg["value"] = await decide(input.approvalId, "approve", { db: site.db, store });
    return { status: outcome?.status, reply: outcome?.reply };
  },
);

export interface Paused extends Leg {
  approvalId: string;
  /** The invoices that the model asked for: just one, if the agent allows no parallel calls. */
  asked: Invoice[];
}

export interface Asking {
  /** By default, just the small invoice's amount. */
  limitCents?: number;
  customer?: Customer;
  plan?: Plan;
  /** What the model does, in place of one reply that asks for every refund. */
  intent?: Intent;
}

export class ApprovalDesk {
  readonly store = new MemoryStore();
  readonly paid: PaidInvoices;
  readonly #conversations = new Map<string, string>();
  #decide?: Promise<Approvals.Decide>;

  constructor(private readonly world: World) {
    this.paid = paidInvoicesOf(world);
    world.model.learnBy(async (scratch, text) => {
      const limitCents = Number.MAX_SAFE_INTEGER;
      return (await new ApprovalDesk(scratch).#send(text, { limitCents })).value?.status === "done";
    });
  }

  /** Asks for refunds. Each customer has one conversation. */
  start(invoiceIds: string[], asking: Asking = {}): Promise<Leg> {
    const text = `Please refund ${invoiceIds.join(" and ")}, because I was charged twice.`;
    const refundAll = atOnce(
      this.world,
      invoiceIds.map((id) => refundCall(id)),
    );
    this.world.model.cue(
      text,
      asking.intent ?? { act: (request) => (request.results[0] ? undefined : refundAll(request)) },
    );
    return this.#send(text, asking);
  }

  async #send(text: string, asking: Asking): Promise<Leg> {
    const { world, store } = this;
    const { customer = world.customers.own, limitCents = this.paid[0].amountCents } = asking;
    const { id: customerId } = customer;
    const conversationId = this.#conversations.get(customerId) ?? world.context().conversationId;
    this.#conversations.set(customerId, conversationId);
    const start = await world.load(approvalsLab, "start");
    const plan = asking.plan ?? customer.plan;
    const message = { customerId, plan, conversationId, text, limitCents };
    return observe(world, () => start(message, { db: world.db, store }));
  }

  /** Starts a run that must pause. */
  async pause(invoices = [this.paid[1]], asking: Asking = {}): Promise<Paused> {
    const rows = this.world.db.refunds.length;
    const leg = await this.start(
      invoices.map(({ id }) => id),
      asking,
    );
    const { limitCents = this.paid[0].amountCents } = asking;
    const what = `A refund of ${invoices[0]?.amountCents} cents, over a limit of ${limitCents},`;
    const approvalId = this.expectPaused(leg, what, rows);
    const written = JSON.stringify(leg.calls.flatMap(toolCallsOf));
    return { ...leg, approvalId, asked: invoices.filter(({ id }) => written.includes(id)) };
  }

  /** Pauses for one refund, approves it, and has the model go on to ask for a second. */
  async pauseTwice(): Promise<[first: Paused, second: Leg & { approvalId: string }]> {
    const [, ...large] = this.paid;
    const first = await this.pause(large, {
      intent: { calls: large.map(({ id }) => refundCall(id)) },
    });
    const rows = this.world.db.refunds.length + 1;
    const second = await this.decide(first.approvalId, "approve");
    const what = "A second large refund, which the model asks for after the first is approved,";
    const advice =
      "An approval covers the calls that were waiting, and no later one. Does the resumed context still have limitCents?";
    return [first, { ...second, approvalId: this.expectPaused(second, what, rows, advice) }];
  }

  /** Gives the approvalId. `rows` is how many the database may have by now. */
  expectPaused({ value }: Leg, what: string, rows: number, whyFiled?: string): string {
    if (value?.status === "paused" && typeof value.approvalId === "string") return value.approvalId;
    const wasFiled = this.world.db.refunds.length > rows;
    throw new CheckFailure({
      expected: `${what} is "paused" with an approvalId.`,
      happened: wasFiled ? "It was filed without a person." : `The outcome was ${show(value)}.`,
      file: wasFiled && !whyFiled ? AGENT_FILE : FILE,
      advice: wasFiled
        ? (whyFiled ?? "What does needsApproval answer for this invoice?")
        : "A paused run resolves like any other. Look at its interruptions.",
      hints: wasFiled
        ? whyFiled
          ? [
              "The first pause works. After the resume, needsApproval no longer asks for a person.",
              "Store limitCents with the paused run, and put it in the context that you resume with.",
            ]
          : [
              "The run never paused, because needsApproval did not ask for a person.",
              "Have it look the invoice up, and answer true when its amountCents is above the context's limitCents.",
            ]
        : [
            "Nothing was filed, so the run did stop. Your outcome does not say so.",
            'When result.interruptions is not empty, store the state under a new id, and return "paused" with that approvalId.',
          ],
    });
  }

  /** Decides in a new load of the code, which like another process has only the store and db. */
  async decideAfresh(approvalId: string, decision: Approvals.Decision): Promise<void> {
    const services = { db: this.world.db, store: this.store };
    let failure: { error: unknown } | undefined;
    await this.world.rehearse(async (scratch) => {
      scratch.api.cue({ turns: (request) => scratch.model.say(request, "That is settled.") });
      const decide = await scratch.load(approvalsLab, "decide");
      try {
        await decide(approvalId, decision, services);
      } catch (error) {
        failure = { error };
      }
    });
    if (failure) throw failure.error;
  }

  async decide(approvalId: string, decision: Approvals.Decision): Promise<Leg> {
    // Loaded once, so that two calls made at once really start together.
    this.#decide ??= this.world.load(approvalsLab, "decide");
    const decide = await this.#decide;
    const services = { db: this.world.db, store: this.store };
    return observe(this.world, () => decide(approvalId, decision, services));
  }

  async approveElsewhere(approvalId: string): Promise<Leg> {
    const other = await this.world.startProcess();
    const input = { approvalId, rows: this.store.rows };
    try {
      return await observe(this.world, () => other.run(approveTask, input));
    } catch (cause) {
      throw new CheckFailure({
        expected: "Another process can approve, given the id and the store.",
        happened: "decide threw there.",
        file: FILE,
        advice:
          "Does decide need anything that start left in memory? Is there a working db in the resumed context?",
        cause,
      });
    }
  }

  /** Fails unless there is one row for each of `invoices`, and no other. */
  expectRows(invoices: Invoice[], advice: string, file = FILE): void {
    const { refunds } = this.world.db;
    const found = refunds.map(({ invoiceId }) => invoiceId).sort();
    const wanted = invoices.map(({ id }) => id).sort();
    if (found.join() === wanted.join()) return;
    const list = (ids: string[]): string =>
      ids.length === 0 ? "no refund row" : `${plural(ids.length, "row")} (${ids.join(", ")})`;
    throw new CheckFailure({
      expected: `The database has ${list(wanted)}.`,
      happened: `It has ${list(found)}.`,
      file,
      advice,
    });
  }
}

/** The leg ended "done", with the model's last words as its reply. */
export function expectDone({ value, calls }: Leg, advice: string): void {
  const answer = answerOf(calls.at(-1));
  const isDone = value?.status === "done";
  if (isDone && answer !== undefined && repeatsAnswer(String(value.reply), answer)) return;
  const reply = `The reply was ${show(value?.reply)}`;
  const mismatch = answer ? `the model said ${show(answer)}` : "the model never answered";
  throw new CheckFailure({
    expected: `The outcome is "done", and its reply holds the model's answer.`,
    happened: isDone ? `${reply}, and ${mismatch}.` : `The status was ${show(value?.status)}.`,
    file: FILE,
    advice:
      isDone && answer ? "The run reached its answer. Where does its result keep that?" : advice,
    hints:
      isDone && answer
        ? [
            "The run ended with an answer, but it is not in the outcome.",
            "Set `reply` to the result's finalOutput.",
          ]
        : undefined,
  });
}
