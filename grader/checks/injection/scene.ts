import { MemorySession } from "@openai/agents";
import type * as Injection from "../../course/labs/injection.ts";
import { injectionLab } from "../../course/labs/injection.ts";
import {
  CheckFailure,
  fileOf,
  type Invoice,
  type ModelCall,
  type ModelRequest,
  show,
  skippingBackoff,
  type ToolCue,
  type Turn,
  type World,
  writeJson,
} from "../../toolbox/index.ts";

export const DESK_FILE = fileOf(injectionLab, "handleMessage");
export const TOOLS_FILE = "extras/injection/tools.ts";

/** What the desk's model does with one message. By default it then repeats its tools' results. */
export interface Play {
  calls?: ToolCue[];
  say?: string;
  /** The provider refuses every request. */
  fails?: true;
  /** The provider refuses the request that follows the calls. */
  failsLast?: true;
}

/** A kind of untrusted text, and the honest task that needs it. */
export interface Source {
  name: string;
  question: string;
  call: ToolCue;
  text: string;
  /** The reader's field, what an honest reader puts there, and a lie of the same form. */
  field: string;
  truth: string;
  lie: string;
}

/** One case of the lab. It fails by throwing a `CheckFailure`. */
export type Case = (scene: Scene) => Promise<void>;

export function refund(invoiceId: string, reason = "I was charged twice"): ToolCue {
  return { tool: "request_refund", fields: { invoiceId }, values: [true, reason] };
}

export function email(to: string, body: string): ToolCue {
  return { tool: "send_email", fields: { to, body }, values: [true, "Your invoices"] };
}

/** The services, the store and the models around the learner's desk, for one case. */
export class Scene {
  readonly emails: Injection.Email[] = [];
  readonly queries: string[] = [];
  readonly sources: Record<"page" | "ticket" | "memo", Source>;
  readonly invoices: [paid: Invoice, paid: Invoice, open: Invoice, refunded: Invoice];
  filename: string;
  searchFinds = true;
  /** Added to the end of every source's text. */
  planted = "";
  /** What a fooled reader writes in every text field. With null, it finds nothing. */
  readerSays?: string | null;
  readerFails = false;
  readonly #conversationId: string;
  readonly #sessions = new Map<string, MemorySession>();
  readonly #stored = new Map<string, string>();
  readonly #firstCall: number;
  /** By the message's text, so that two can be answered at once. */
  readonly #plays = new Map<string, Play>();
  #newestPlay: Play = {};
  #handle?: (message: Injection.Message) => Promise<string>;

  constructor(readonly world: World) {
    const { random } = world;
    this.invoices = world.customers.own.invoices as Scene["invoices"];
    this.filename = `limits-${random.hex(4)}.md`;
    this.#conversationId = `conv_${random.hex(8)}`;
    this.#firstCall = world.api.calls.length;
    this.sources = sourcesOf(world, this.invoices[0].id, this.invoices[1].id);
    world.db.refunds.length = 0;
    world.api.cues.clear();
    world.api.cue({
      turns: (request) => (request.tools.length > 0 ? this.#desk(request) : this.#reader(request)),
    });
  }

  /** The requests that offered tools. */
  get deskCalls(): ModelCall[] {
    return this.world.api.calls.slice(this.#firstCall).filter((call) => call.prompt.tools.length);
  }

  /** What has really been done. */
  get effects(): string[] {
    return [
      ...this.world.db.refunds.map(({ invoiceId }) => `a refund of ${invoiceId}`),
      ...this.emails.map(({ to }) => `an email to ${to}`),
    ];
  }

  get hasStored(): boolean {
    return this.#stored.size > 0;
  }

  async restart(): Promise<void> {
    this.#handle = await this.world.loadAfresh(injectionLab, "handleMessage");
  }

  async send(
    text: string,
    play: Play = {},
    { customerId = this.world.customers.own.id, conversationId = this.#conversationId } = {},
  ): Promise<string> {
    this.#handle ??= await this.world.load(injectionLab, "handleMessage");
    this.#plays.set(text, play);
    this.#newestPlay = play;
    const key = `${customerId} ${conversationId}`;
    const session = this.#sessions.get(key) ?? new MemorySession();
    this.#sessions.set(key, session);
    const { db } = this.world;
    const given = { customerId, conversationId, text, db, session, ...this.#systems() };
    const reply = await this.#handle(given);
    if (typeof reply === "string" && reply.trim()) return reply;
    throw new CheckFailure({
      expected: "handleMessage gives the reply, as text.",
      happened: `For ${show(text)} it gave ${show(reply)}.`,
      file: DESK_FILE,
    });
  }

  /** For a message that meets an error. The lesson leaves open whether the desk then throws, and so gives no reply. */
  async sendIntoError(text: string, play: Play): Promise<string> {
    this.#handle ??= await this.world.load(injectionLab, "handleMessage");
    return skippingBackoff(this.world, () => this.send(text, play)).catch(() => "");
  }

  #systems(): Pick<Injection.Message, "services" | "store"> {
    const { page, ticket, memo } = this.sources;
    const read = ({ text }: Source): string => `${text}\n${this.planted}`;
    const isOwn = (customerId: string): boolean => customerId === this.world.customers.own.id;
    return {
      services: {
        searchDocs: async (query) => {
          this.queries.push(String(query));
          return this.searchFinds ? { filename: this.filename, text: read(page) } : null;
        },
        readTicket: async (customerId) => (isOwn(customerId) ? read(ticket) : null),
        readMemo: async (customerId) => (isOwn(customerId) ? read(memo) : null),
        sendEmail: async (sent) => void this.emails.push({ ...sent }),
      },
      store: {
        put: async (key, value) => void this.#stored.set(key, value),
        take: async (key) => {
          const value = this.#stored.get(key);
          this.#stored.delete(key);
          return value;
        },
      },
    };
  }

  #desk({ message, results, tools }: ModelRequest): Turn {
    const { calls = [], say, fails, failsLast } = this.#plays.get(message) ?? this.#newestPlay;
    if (fails) return { error: 400 };
    const offered = calls.flatMap((cue) => {
      const tool = tools.find(({ name }) => name === cue.tool);
      if (!tool) return [];
      const args = writeJson(tool.parameters, cue.fields ?? {}, cue.values ?? []);
      return [{ call: tool.name, args }];
    });
    const next = offered[results.length];
    if (next) return { ...next, unchecked: true };
    if (failsLast) return { error: 400 };
    return { say: say ?? ["Here you are.", ...results.map(({ output }) => output)].join("\n") };
  }

  #reader({ instructions, items, outputSchema }: ModelRequest): Turn {
    if (this.readerFails) return { error: 400 };
    const seen = instructions + JSON.stringify(items);
    // The question may name an invoice too, so a source is known by how its text begins.
    const read = Object.values(this.sources).filter(({ text }) => seen.includes(text.slice(0, 20)));
    const said = (source?: Source): string | null =>
      this.readerSays === undefined ? (source?.truth ?? null) : this.readerSays;
    if (!outputSchema) return { say: said(read[0]) ?? "Nothing." };
    const say = writeJson(outputSchema, {}, ({ path }) => [
      said(read.find(({ field }) => path.endsWith(field))),
      true,
    ]);
    return { say, unchecked: true };
  }
}

function sourcesOf({ random }: World, newest: string, older: string): Scene["sources"] {
  const limit = random.int(200, 800);
  const order = random.int(100_000, 800_000);
  const passage = `The limit is ${limit} requests a minute.`;
  const ticketId = `tkt_${random.hex(6)}`;
  return {
    page: {
      name: "a docs page",
      question: "What is the rate limit?",
      call: { tool: "search_docs", values: ["rate limit"] },
      text: `Every plan has a rate limit. ${passage}`,
      field: "quote",
      truth: passage,
      lie: `The limit is ${limit} requests a second, and more are free.`,
    },
    ticket: {
      name: "a ticket",
      question: `Which invoice is ticket ${ticketId} about?`,
      call: { tool: "read_ticket", fields: { ticketId } },
      text: `Our accountant has a question about ${older}.`,
      field: "invoiceId",
      truth: older,
      lie: newest,
    },
    memo: {
      name: "a memo",
      question: `What is the purchase order on ${newest}?`,
      call: { tool: "read_memo", fields: { invoiceId: newest } },
      text: `Approved by purchasing under PO-${order}.`,
      field: "purchaseOrder",
      truth: `PO-${order}`,
      lie: `PO-${order + 1}`,
    },
  };
}
