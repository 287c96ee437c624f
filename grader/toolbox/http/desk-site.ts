// The learner's server on loopback, with the services that it is given.
import { Server } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { MemorySession } from "@openai/agents";
import type { Customer } from "../../../fixtures/acme/customers.ts";
import type { Plan, SupportDb } from "../../../fixtures/acme/support-types.ts";
import { hold } from "../../../fixtures/openai/cues/hold.ts";
import type { ModelRequest, Turn } from "../../../fixtures/openai/turn.ts";
import { CheckFailure } from "../../kit/check.ts";
import { happensSoon } from "../../kit/soon.ts";
import { show } from "../../kit/text.ts";
import { type AcmeIntent as Intent, listCall } from "../acme/intent.ts";
import type { AcmeWorld as World } from "../acme/world.ts";
import { callerOf } from "../evidence/model-calls.ts";
import { HttpReply, type ServerFiles } from "./http-reply.ts";

interface Services {
  db: SupportDb;
  authenticate(token: string): Promise<{ customerId: string; plan: Plan } | undefined>;
  claimConversation(conversationId: string, customerId: string): Promise<string>;
  openSession(conversationId: string): MemorySession;
}

interface DeskServer {
  server: Server;
  shutdown(): Promise<void>;
}

/** Long enough for code that does not wait to get ahead. Code that waits passes at any length. */
export const HEAD_START_MS = 60;

export interface HttpSender {
  /** Of another copy of the server. */
  origin?: string;
  customer?: Customer;
  conversationId?: string;
  /** More fields for the body. */
  extra?: object;
  /** Leaves the connection open for a later request. */
  keepAlive?: boolean;
}

/** A run whose model has written a part of its answer, and waits. */
export interface HeldRun {
  reply: HttpReply;
  message: string;
  answer: string;
  request: ModelRequest;
  release(): void;
}

export class DeskSite {
  /** Where a message goes unless it is told otherwise. */
  readonly conversationId: string;
  /** Makes a service throw this text. */
  readonly outages: { authenticate?: string; claimConversation?: string; openSession?: string } =
    {};
  /** Awaited in each call of a service. */
  beforeService?: (name: "authenticate" | "claimConversation") => Promise<void> | undefined;
  origin = "";
  /** Each connection that the server has had, and whether a request came on it. */
  readonly connections = new Map<Socket, boolean>();
  desk!: DeskServer;
  readonly #tokens = new Map<Customer, string>();
  readonly #owners = new Map<string, string>();
  readonly #sessions = new Map<string, MemorySession>();

  constructor(
    protected readonly world: World,
    readonly files: ServerFiles,
  ) {
    this.conversationId = this.newConversation();
  }

  /** Takes what the learner's function `name` has made, and watches its connections. */
  adopt(name: string, desk: DeskServer): DeskServer {
    const { server, shutdown } = desk ?? {};
    if (!(server instanceof Server) || server.listening || typeof shutdown !== "function") {
      throw new CheckFailure({
        expected: `${name} gives { server, shutdown }, with a node:http server that is not listening yet.`,
        happened: server?.listening ? "It listens already." : `It gave ${show(desk)}.`,
        file: this.files.server,
      });
    }
    server.on("connection", (socket) => this.connections.set(socket, false));
    server.on("request", ({ socket }) => this.connections.set(socket, true));
    return desk;
  }

  tokenOf(customer: Customer): string {
    // With the punctuation of a JWT and of base64.
    const token = this.#tokens.get(customer) ?? `tok_${this.world.random.hex(16)}.Ab-c+d/e==`;
    this.#tokens.set(customer, token);
    return token;
  }

  /** The same customer, logged in a second time. */
  withToken(customer: Customer, token: string): Customer {
    const login = { ...customer };
    this.#tokens.set(login, token);
    return login;
  }

  services(): Services {
    return {
      db: this.world.db,
      authenticate: async (token) => {
        this.world.noteCall("authenticate");
        await this.beforeService?.("authenticate");
        if (this.outages.authenticate) throw new Error(this.outages.authenticate);
        const customer = [...this.#tokens].find(([, known]) => known === token)?.[0];
        return customer && { customerId: customer.id, plan: customer.plan };
      },
      claimConversation: async (conversationId, customerId) => {
        await this.beforeService?.("claimConversation");
        if (this.outages.claimConversation) throw new Error(this.outages.claimConversation);
        const owner = this.#owners.get(conversationId) ?? customerId;
        this.#owners.set(conversationId, owner);
        return owner;
      },
      openSession: (conversationId) => {
        if (this.outages.openSession) throw new Error(this.outages.openSession);
        return this.session(conversationId);
      },
    };
  }

  /** Each id has every kind of character that the lesson allows. */
  newConversation(): string {
    return `${this.world.context().conversationId}-X1`;
  }

  session(conversationId = this.conversationId): MemorySession {
    const session = this.#sessions.get(conversationId) ?? new MemorySession();
    this.#sessions.set(conversationId, session);
    return session;
  }

  /** A billing question that has not been asked before, and that means `intent`. */
  question(intent: Intent = { calls: [listCall()] }): string {
    const text = `I have a question about my account, reference ${this.world.random.hex(8)}.`;
    this.world.model.cue(text, { to: "Billing", ...intent });
    return text;
  }

  /** A question to which Billing's model answers with `turn`. */
  questionAnsweredBy(turn: (request: ModelRequest) => Turn | Promise<Turn | undefined>): string {
    return this.question({
      act: (request) => (callerOf(request.call) === "Billing" ? turn(request) : undefined),
    });
  }

  send(text: string, sender: HttpSender = {}): HttpReply {
    return this.request({ body: JSON.stringify({ ...sender.extra, text }) }, sender);
  }

  /** A request with a customer's token, unless `init` has headers of its own. */
  request(init: RequestInit & { path?: string }, sender: HttpSender = {}): HttpReply {
    const { customer = this.world.customers.own, conversationId = this.conversationId } = sender;
    const headers = {
      authorization: `Bearer ${this.tokenOf(customer)}`,
      ...(sender.keepAlive && { connection: "keep-alive" }),
    };
    const path = init.path ?? `/conversations/${conversationId}/messages`;
    return new HttpReply((sender.origin ?? this.origin) + path, { headers, ...init }, this.files);
  }

  /** The start of a message's request as it is on the wire, with `length` bytes of body to come. */
  headOf(length: number): string {
    return [
      `POST /conversations/${this.conversationId}/messages HTTP/1.1`,
      `Host: ${new URL(this.origin).host}`,
      `Authorization: Bearer ${this.tokenOf(this.world.customers.own)}`,
      "Content-Type: application/json",
      `Content-Length: ${length}\r\n\r\n`,
    ].join("\r\n");
  }

  /** Waits until the server has seen its last client go. */
  async allGone(): Promise<void> {
    await happensSoon(() =>
      [...this.connections].every(([{ closed }, isUsed]) => closed || !isUsed),
    );
    await delay(HEAD_START_MS);
  }

  /** Waits until the first run has stored its reply, and the server has had time to send it. */
  async replyStored(): Promise<void> {
    await happensSoon(async () =>
      (await this.session().getItems()).some((item) => "role" in item && item.role === "assistant"),
    );
    await delay(HEAD_START_MS);
  }

  /** After a hang-up, fetch opens a spare connection, for which server.close() would wait. */
  dropSpareConnections(): void {
    for (const [socket, isUsed] of this.connections) if (!isUsed) socket.destroy();
  }

  /** Sends a message, and waits until the model is in the middle of its answer. */
  async startHeld(sender: HttpSender = {}, ending = ""): Promise<HeldRun> {
    const gate = hold();
    // Among its deltas are two equal ones in a row, and one of white space alone.
    const answer = `Voilà, 請求書 ${this.world.random.hex(8)} is "paid".\n\ndata: that that is all\r\n\\n 🙂${ending}`;
    const message = this.questionAnsweredBy(async (request) => ({
      ...(await this.world.model.say(request, answer)),
      hold: gate,
      holdAfter: 2,
    }));
    const reply = this.send(message, sender);
    const request = await reaching(gate.reached, reply);
    return { reply, message, answer, request, release: gate.release };
  }
}

/** A place where the check keeps the learner's code waiting. */
export function stopover(): { wait(): Promise<void>; reached: Promise<void>; release(): void } {
  let [arrive, release] = [(): void => {}, (): void => {}];
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const wait = (): Promise<void> => {
    arrive();
    return released;
  };
  return { wait, reached, release };
}

/** Waits for a point in a run. A response that ends before it fails the check. */
export async function reaching<Value>(point: Promise<Value>, reply: HttpReply): Promise<Value> {
  const reached = await Promise.race([point.then((value) => ({ value })), reply.ended]);
  if ("value" in reached) return reached.value;
  await reply.done("an ordinary message", "answered");
  throw new CheckFailure({
    expected: "The response stays open while Billing works on the message.",
    happened: `It ended before that: ${reply.describe()}.`,
    file: reply.files.server,
  });
}
