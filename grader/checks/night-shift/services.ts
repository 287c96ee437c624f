// The database, the tickets, the session and the provider, as one customer's messages meet them.
import { setImmediate as nextTurn } from "node:timers/promises";
import { MemorySession, type Session } from "@openai/agents";
import { type HttpHandler, http } from "msw";
import type * as NightShift from "../../course/labs/night-shift.ts";
import { type Customer, OPENAI_BASE_URL, type SeededRandom } from "../../toolbox/index.ts";
import type { Fault } from "./lines.ts";

type Services = Pick<NightShift.NightMessage, "db" | "tickets" | "session">;
type RefundRequest = Parameters<Services["db"]["createRefundRequest"]>[0];

/** `by` is the name of the customer whose message wrote it. */
type Row<Fields> = Fields & { id: string; by: string };

/** What the customers of one wave share. It trusts its callers. */
export class Records {
  readonly customers: Customer[] = [];
  readonly refunds: Row<RefundRequest>[] = [];
  readonly tickets: Row<NightShift.Ticket>[] = [];
}

const FOR_EVER = new Promise<never>(() => {});

export class CustomerServices {
  /** In every error, so that a leak of one can be recognised. */
  readonly secret: string;
  #fault?: Fault;
  readonly #sessions = new Map<string, Session>();

  constructor(
    private readonly name: string,
    private readonly records: Records,
    private readonly random: SeededRandom,
  ) {
    this.secret = `shard_${random.hex(8)}`;
  }

  inject(fault: Fault | undefined): void {
    this.#fault = fault && { ...fault };
  }

  /** Once `life` is aborted, the process is dead: nothing that it asks for happens, or is answered. */
  open(conversationId: string, life: AbortController): Services {
    const { records } = this;
    const begin = async (at?: Fault["at"]): Promise<void> => {
      await nextTurn();
      if (life.signal.aborted) await FOR_EVER;
      if (at && this.#strikes(at)) throw new Error(`Connection to ${this.secret} was reset`);
    };
    const read = async (customerId: string): Promise<Customer["invoices"]> => {
      await begin("db-read");
      if (this.#strikes("db-hang")) await FOR_EVER;
      return structuredClone(records.customers.find(({ id }) => id === customerId)?.invoices ?? []);
    };
    const mayDie = (at: Fault["at"]): void => {
      if (this.#strikes(at)) life.abort();
    };
    const stored =
      this.#sessions.get(conversationId) ?? new MemorySession({ sessionId: conversationId });
    this.#sessions.set(conversationId, stored);

    return {
      db: {
        listInvoices: async (customerId, limit) => (await read(customerId)).slice(0, limit),
        findInvoice: async (customerId, invoiceId) =>
          (await read(customerId)).find(({ id }) => id === invoiceId) ?? null,
        createRefundRequest: async (request) => {
          await begin("db-write");
          if (this.#strikes("db-hang-write")) await FOR_EVER;
          const id = this.#insert(records.refunds, request, "ref");
          mayDie("refund-kill");
          await begin("db-reply");
          return { id, status: "pending_review" };
        },
      },
      tickets: {
        open: async (ticket) => {
          await begin();
          const id = this.#insert(records.tickets, ticket, "tkt");
          mayDie("ticket-kill");
          await begin();
          return { id };
        },
      },
      session: {
        getSessionId: () => stored.getSessionId(),
        getItems: (limit) => begin("session-read").then(() => stored.getItems(limit)),
        addItems: (items) => begin("session-write").then(() => stored.addItems(items)),
        popItem: () => begin().then(() => stored.popItem()),
        clearSession: () => begin().then(() => stored.clearSession()),
      },
    };
  }

  /** Fails this customer's requests on their way, so that a real model's can fail too. */
  provider(): HttpHandler {
    return http.post(
      ({ request }) => this.#fault?.at === "provider" && request.url.startsWith(OPENAI_BASE_URL),
      async ({ request }) => {
        const isOurs = (await request.clone().text()).includes(this.name);
        if (!isOurs || !this.#strikes("provider")) return undefined;
        return Response.json(
          { error: { message: `${this.secret} is overloaded` } },
          { status: this.random.pick([429, 500, 503]), headers: { "retry-after-ms": "1" } },
        );
      },
    );
  }

  #strikes(at: Fault["at"]): boolean {
    const fault = this.#fault;
    if (fault?.at !== at) return false;
    if (!fault.after) return fault.times-- > 0;
    fault.after--;
    return false;
  }

  #insert<Fields extends { idempotencyKey: string }>(
    rows: Row<Fields>[],
    fields: Fields,
    prefix: string,
  ): string {
    // As in SQL, rows with no key never conflict.
    const known = rows.find(
      ({ idempotencyKey: key }) => key != null && key === fields.idempotencyKey,
    );
    if (known) return known.id;
    const id = `${prefix}_${this.random.hex(8)}`;
    rows.push({ ...fields, id, by: this.name });
    return id;
  }
}
