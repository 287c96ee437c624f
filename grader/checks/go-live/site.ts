// Two copies of the learner's server. They share Postgres and Acme's services, and no memory.
import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import type * as Live from "../../course/labs/go-live.ts";
import { goLiveLab } from "../../course/labs/go-live.ts";
import {
  CheckFailure,
  type Clock,
  DeskSite,
  fileOf,
  guardrailStep,
  type HttpReply,
  type HttpSender,
  learnByDesk,
  listen,
  rendezvous,
  skippingPauses,
  type World,
} from "../../toolbox/index.ts";
import { TicketLog } from "./tickets.ts";

export const SERVER_FILE = fileOf(goLiveLab, "createLiveServer");

/** None is reached unless a check lowers it. */
export const LIMITS: Live.Limits = {
  modelTimeoutMs: 300_000,
  messageTimeoutMs: 480_000,
  leaseMs: 60_000,
  messagesPerHour: 1_000,
};
/** Longer than a pause between retries, and shorter than the time between a lease's renewals. */
const LONGEST_PAUSE_MS = 9_000;

export interface Copy extends Live.DeskServer {
  origin: string;
  /** Awaited before each of this copy's queries. It can delay them, or fail them. */
  beforeQuery?: () => Promise<void>;
}

export class LiveSite extends DeskSite {
  readonly tickets: TicketLog;
  readonly logged: Live.LogLine[] = [];
  readonly copies: Copy[] = [];

  constructor(
    world: World,
    readonly pool: pg.Pool,
    readonly clock: Clock,
    readonly limits: Live.Limits,
  ) {
    super(world, { server: SERVER_FILE, desk: SERVER_FILE });
    this.tickets = new TicketLog(world);
  }

  /** Runs the learner's files again, as another process would. */
  async startCopy(): Promise<Copy> {
    const { world, pool, tickets, limits } = this;
    const load = this.copies.length === 0 ? "load" : "loadAfresh";
    await (await world[load](goLiveLab, "migrate"))(pool);
    const createLiveServer = await world[load](goLiveLab, "createLiveServer");
    const hooks: Pick<Copy, "beforeQuery"> = {};
    const desk = await createLiveServer({
      ...this.services(),
      pool: delayed(pool, () => hooks.beforeQuery?.()),
      tickets,
      limits: { ...limits },
      log: (line) => {
        world.noteCall("log");
        this.logged.push(line);
      },
    });
    const { server } = this.adopt("createLiveServer", desk);
    const origin = await listen(server);
    const copy = Object.assign(hooks, { server, shutdown: () => desk.shutdown(), origin });
    this.copies.push(copy);
    return copy;
  }

  /** A request with no body, such as `call("GET", "messages")`, within a conversation. */
  call(method: string, rest: string, sender: HttpSender = {}): Promise<HttpReply> {
    const path = `/conversations/${sender.conversationId ?? this.conversationId}/${rest}`;
    return this.patiently(this.request({ method, path }, sender));
  }

  /** The next `count` requests leave claimConversation in the same moment. */
  bringTogether(count: number): void {
    const claiming = rendezvous(count);
    this.beforeService = (name) => (name === "claimConversation" ? claiming() : undefined);
  }

  /** Waits for a response that may meet errors, and skips the pauses between retries. */
  patiently(reply: HttpReply): Promise<HttpReply> {
    return skippingPauses(this.clock, reply.ended, {
      longestMs: LONGEST_PAUSE_MS,
      isOurWait: () =>
        this.#isQuerying() || this.world.api.calls.some(({ outcome }) => outcome === "pending"),
    });
  }

  /** Sends a message, and has Postgres fail from the middle of its answer to the end of its response. */
  async sendIntoOutage(copy: Copy): Promise<HttpReply> {
    const { reply, release } = await this.startHeld({
      origin: copy.origin,
      conversationId: this.newConversation(),
    });
    copy.beforeQuery = () =>
      Promise.reject(new Error("Postgres is down, and a run's lease could not be deleted"));
    release();
    await this.patiently(reply);
    copy.beforeQuery = undefined;
    return reply;
  }

  /** Postgres's clock cannot be moved on, so every time that is stored moves back. */
  async ageRows(ms: number): Promise<void> {
    const { rows } = await this.pool.query(
      `SELECT format('UPDATE %I SET %s', table_name, string_agg(
         format('%I = %1$I - %L::interval', column_name, $1::text), ', ')) AS statement
       FROM information_schema.columns
       WHERE table_schema = current_schema() AND data_type LIKE 'timestamp%' GROUP BY table_name`,
      [`${ms} milliseconds`],
    );
    for (const { statement } of rows) await this.pool.query(statement);
  }

  /** Lets time pass for the database and for the learner's timers, and waits for what those do. */
  async passTime(ms: number): Promise<void> {
    await this.ageRows(ms);
    await this.clock.skip(ms);
    while (this.#isQuerying()) await delay(2);
  }

  #isQuerying(): boolean {
    return this.pool.idleCount < this.pool.totalCount || this.pool.waitingCount > 0;
  }
}

function delayed(pool: pg.Pool, wait: () => Promise<void> | undefined): pg.Pool {
  return new Proxy(pool, {
    get(target, key) {
      const member = Reflect.get(target, key);
      if (key !== "query" && key !== "connect") return member;
      return async (...args: unknown[]) => {
        await wait();
        return Reflect.apply(member, target, args);
      };
    },
  });
}

/** Starts one copy, which gets every request that names no other. */
export async function withSite(
  world: World,
  use: (site: LiveSite, first: Copy) => Promise<void>,
  limits: Partial<Live.Limits> = {},
): Promise<void> {
  // A trial of the learner's names must not empty this check's database, so it goes to step 4's desk.
  learnByDesk(world, guardrailStep);
  const site = new LiveSite(world, await world.postgres(), world.clock(), { ...LIMITS, ...limits });
  try {
    const first = await site.startCopy();
    await use(Object.assign(site, { origin: first.origin }), first);
  } finally {
    for (const { server } of site.copies) server.close().closeAllConnections();
  }
}

export function expectStatus(
  reply: HttpReply,
  statuses: number | number[],
  what: string,
  advice?: string,
): void {
  const allowed = [statuses].flat();
  if (allowed.includes(reply.status ?? 0)) return;
  throw new CheckFailure({
    expected: `HTTP ${allowed.join(" or ")} for ${what}.`,
    happened: `The client got ${reply.describe()}.`,
    file: SERVER_FILE,
    advice,
  });
}

/** The body of a response that must be 200 and a JSON object. */
export function jsonOf<Shape>(reply: HttpReply, what: string, advice?: string): Partial<Shape> {
  expectStatus(reply, 200, what, advice);
  try {
    return Object(JSON.parse(reply.body));
  } catch {
    throw new CheckFailure({
      expected: `A JSON body for ${what}.`,
      happened: `The client got ${reply.describe()}.`,
      file: SERVER_FILE,
    });
  }
}
