import { MemorySession, type Session } from "@openai/agents";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import type { Decision, Line, Reply, Sender, Talk } from "./talk.ts";

export type ChatReply = Reply & { status: string };

/**
 * A conversation with an exercise, through its `talk`.
 *
 * @example
 * const chat = await Chat.open(world, talk);
 * const { approvalId } = await chat.send("Waive my fine");
 * await chat.decide(approvalId, "reject");
 * chat.rows("Waivers"); // []
 */
export class Chat {
  /** The conversation that a message belongs to, unless it is given another. */
  readonly conversationId: string;
  readonly #sessions = new Map<string, Session>();

  private constructor(
    private readonly world: AcmeWorld,
    readonly line: Line,
    /** What the exercise has asked to `keep`, by name. */
    readonly tables: Map<string, unknown[]>,
  ) {
    this.conversationId = `conv_${world.random.hex(8)}`;
  }

  /** `stored` has the rows of a conversation that goes on. */
  static async open(
    world: AcmeWorld,
    talk: Talk,
    stored: Record<string, unknown[]> = {},
  ): Promise<Chat> {
    const tables = new Map<string, unknown[]>();
    const line = await talk(world, <Row>(name: string, rows: Row[] = []): Row[] => {
      const start = Object.hasOwn(stored, name) ? stored[name] : rows;
      if (!tables.has(name)) tables.set(name, structuredClone(start ?? []));
      return tables.get(name) as Row[];
    });
    if (typeof line?.send === "function") return new Chat(world, line, tables);
    throw new Error(`The lab's talk must resolve with { send }, and gave ${show(line)}.`);
  }

  rows<Row>(name: string): Row[] {
    const rows = this.tables.get(name);
    if (!rows) throw new Error(`The lab's talk keeps no table named ${show(name)}.`);
    return rows as Row[];
  }

  async send(text: string, from: Partial<Sender> = {}): Promise<ChatReply> {
    return this.#replyOf(await this.line.send({ ...(await this.#sender(from)), text }));
  }

  async decide(
    approvalId: string | undefined,
    decision: Decision,
    from: Partial<Sender> = {},
  ): Promise<ChatReply> {
    if (approvalId === undefined) {
      throw this.#failure("The run pauses for a decision.", "It did not pause.");
    }
    if (!this.line.decide) throw new Error("The lab's talk pauses a run, and has no decide.");
    return this.#replyOf(await this.line.decide(approvalId, decision, await this.#sender(from)));
  }

  async #sender(from: Partial<Sender>): Promise<Sender> {
    const { id: customerId, plan } = this.world.customers.own;
    const { conversationId = this.conversationId, signal = new AbortController().signal } = from;
    const session =
      from.session ??
      this.#sessions.get(conversationId) ??
      (await this.line.session?.(conversationId)) ??
      new MemorySession();
    this.#sessions.set(conversationId, session);
    return { customerId, plan, ...from, conversationId, signal, session };
  }

  /** A learner's code may resolve with anything. */
  #replyOf(value: Reply | string): ChatReply {
    const given: Reply = typeof value === "string" ? { reply: value } : Object(value);
    const textOf = (field: unknown): string | undefined =>
      typeof field === "string" ? field : undefined;
    if (typeof given.reply !== "string") {
      throw this.#failure("A message gets a reply, as text.", `It got ${show(value)}.`);
    }
    const approvalId = textOf(given.approvalId);
    const status = textOf(given.status) ?? (approvalId === undefined ? "answered" : "paused");
    return { status, reply: given.reply, handledBy: textOf(given.handledBy), approvalId };
  }

  #failure(expected: string, happened: string): CheckFailure {
    return new CheckFailure({ expected, happened, file: this.world.lastLoaded?.file ?? "" });
  }
}
