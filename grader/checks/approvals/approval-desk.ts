// The learner's start and decide, on a store that the checks can look into.
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  type Approvals,
  answerOf,
  approvalsLab,
  CheckFailure,
  defineTask,
  type Invoice,
  type ModelCall,
  observe,
  plural,
  repeatsAnswer,
  show,
  type UsageTotals,
  type World,
} from "../../kit/index.ts";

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

/** Each call takes a turn of the event loop, so that callers interleave as they would over a network. */
class MemoryStore {
  constructor(readonly entries = new Map<string, string>()) {}

  get = async (key: string): Promise<string | undefined> => {
    await nextTurn();
    return this.entries.get(key);
  };

  add = async (key: string, value: unknown): Promise<boolean> => {
    await nextTurn();
    if (typeof value !== "string") throw new TypeError(`The store keeps text, not ${show(value)}.`);
    if (this.entries.has(key)) return false;
    this.entries.set(key, value);
    return true;
  };
}

const approveTask = defineTask(
  "approve",
  async (
    site,
    input: { approvalId: string; entries: Map<string, string> },
  ): Promise<Leg["value"]> => {
    const decide = await site.load(approvalsLab, "decide");
    const store = new MemoryStore(input.entries);
    const outcome: Leg["value"] = await decide(input.approvalId, "approve", { db: site.db, store });
    return { status: outcome?.status, reply: outcome?.reply };
  },
);

export class ApprovalDesk {
  readonly store = new MemoryStore();
  /** The customer's paid invoices, cheapest first. */
  readonly paid: [small: Invoice, large: Invoice, largest: Invoice];
  #decide?: Promise<Approvals.Decide>;

  constructor(private readonly world: World) {
    this.paid = world.customers.own.invoices
      .filter(({ status }) => status === "paid")
      .sort((a, b) => a.amountCents - b.amountCents) as ApprovalDesk["paid"];
  }

  /** Asks for refunds in a new conversation. By default the limit is just the small invoice's amount. */
  async start(invoiceIds: string[], limitCents = this.paid[0].amountCents): Promise<Leg> {
    const start = await this.world.load(approvalsLab, "start");
    const { customerId, plan, conversationId, db } = this.world.context();
    const text = `Please refund ${invoiceIds.join(" and ")}, because I was charged twice.`;
    const message = { customerId, plan, conversationId, text, limitCents };
    return observe(this.world, () => start(message, { db, store: this.store }));
  }

  /** Starts a run that must pause. */
  async pause(invoices = [this.paid[1]]): Promise<Leg & { approvalId: string }> {
    const leg = await this.start(invoices.map(({ id }) => id));
    const { status, approvalId } = leg.value ?? {};
    if (status === "paused" && typeof approvalId === "string") return { ...leg, approvalId };
    const wasFiled = this.world.db.refunds.length > 0;
    throw new CheckFailure({
      expected: `A refund of ${invoices[0]?.amountCents} cents, over a limit of ${this.paid[0].amountCents}, is "paused" with an approvalId.`,
      happened: wasFiled ? "It was filed without a person." : `start gave ${show(leg.value)}.`,
      file: wasFiled ? AGENT_FILE : FILE,
      advice: wasFiled
        ? "What does needsApproval answer for this invoice?"
        : "A paused run resolves like any other. Look at its interruptions.",
    });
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
    const input = { approvalId, entries: this.store.entries };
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
  expectRows(invoices: Invoice[], when: string, advice: string, file = FILE): void {
    const { refunds } = this.world.db;
    const found = refunds.map(({ invoiceId }) => invoiceId).sort();
    const wanted = invoices.map(({ id }) => id).sort();
    if (found.join() === wanted.join()) return;
    const list = (ids: string[]): string =>
      ids.length === 0 ? "no refund row" : `${plural(ids.length, "row")} (${ids.join(", ")})`;
    throw new CheckFailure({
      expected: `${when}, the database has ${list(wanted)}.`,
      happened: `It has ${list(found)}.`,
      file,
      advice,
    });
  }
}

/** The leg ended "done", with the model's last words as its reply. */
export function expectDone({ value, calls }: Leg, when: string, advice: string): void {
  const answer = answerOf(calls.at(-1));
  const isDone = value?.status === "done";
  if (isDone && answer !== undefined && repeatsAnswer(String(value.reply), answer)) return;
  const reply = `The reply was ${show(value?.reply)}`;
  const mismatch = answer ? `the model said ${show(answer)}` : "the model never answered";
  throw new CheckFailure({
    expected: `${when}, the outcome is "done", and its reply holds the model's answer.`,
    happened: isDone ? `${reply}, and ${mismatch}.` : `The status was ${show(value?.status)}.`,
    file: FILE,
    advice,
  });
}
