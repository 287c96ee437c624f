import type pg from "pg";
import type * as Memory from "../../course/labs/memory.ts";
import { memoryLab } from "../../course/labs/memory.ts";
import {
  CheckFailure,
  fileOf,
  type ModelCall,
  type ModelRequest,
  show,
  type Turn,
  textSentIn,
  type World,
  writeJson,
} from "../../toolbox/index.ts";

export const DESK_FILE = fileOf(memoryLab, "handleMessage");
export const STORE_FILE = fileOf(memoryLab, "migrate");

/** What a summary keeps of all that its request holds. */
const SERVER_NAME = /srv-[0-9a-f]{6}/g;

export interface Chat {
  customerId: string;
  conversationId: string;
}

export interface Said {
  /** In this message and nowhere else. */
  mark: string;
  answer: string;
  /** The desk's requests, the first of which is `call`, with `sent` as its text. */
  calls: ModelCall[];
  call: ModelCall;
  sent: string;
  text: string;
}

export interface ToolUse {
  call: string;
  args: Record<string, string>;
}

interface PlannedTurn {
  chat: Chat;
  mark: string;
  answer: string;
  /** The replies that are still to come before the answer, each with its tool calls. */
  replies: ToolUse[][];
  calls: ModelCall[];
}

/** The learner's desk on an empty database, with a model for it and for its summariser. */
export class MemoryDesk {
  /** The summaries that were written, each with the request for it. */
  readonly summaries: { mark: string; call: ModelCall }[] = [];
  /** Takes the place of a good summary, which it is given. */
  summariserFault?: (request: ModelRequest, summary: string) => Turn;
  /** Awaited before the desk's model calls a tool. */
  beforeTool?: (chat: Chat) => Promise<unknown> | undefined;
  /** Those of the desk's first request, which had nothing to remember. */
  plainInstructions?: string;
  /** Whether remember_fact's schema lets the model write a value of any length. */
  allowsLongFacts = false;
  readonly #turns: PlannedTurn[] = [];

  private constructor(
    readonly world: World,
    readonly pool: pg.Pool,
    private handle: (message: Memory.Message) => Promise<string>,
  ) {
    world.api.cue({
      turns: (request) => (request.tools.length ? this.#answer(request) : this.#summarise(request)),
    });
  }

  static async open(world: World): Promise<MemoryDesk> {
    const migrate = await world.load(memoryLab, "migrate");
    const handle = await world.load(memoryLab, "handleMessage");
    const pool = await world.postgres();
    await migrate(pool);
    return new MemoryDesk(world, pool, handle);
  }

  async restart(): Promise<void> {
    await (await this.world.loadAfresh(memoryLab, "migrate"))(this.pool);
    this.handle = await this.world.loadAfresh(memoryLab, "handleMessage");
  }

  newChat(customerId = this.world.customers.own.id): Chat {
    return { customerId, conversationId: `conv_${this.world.random.hex(8)}` };
  }

  /** Before it answers, the model makes the calls of each of `replies` in one reply. */
  async send(chat: Chat, words: string, ...replies: ToolUse[][]): Promise<Said> {
    const mark = `msg-${this.world.random.hex(6)}`;
    const answer = `Noted, as ans-${this.world.random.hex(6)}.`;
    const text = `${words} (${mark})`;
    const calls: ModelCall[] = [];
    const forgets = replies.flat().some(({ call }) => call === "forget_me");
    this.#turns.push({ chat, mark, answer, replies, calls });
    const reply = await this.handle({ ...chat, text, pool: this.pool });
    const [call] = calls;
    // A desk may end the run at forget_me, so that what it erased is not sent once more.
    const isAnswered = forgets ? Boolean(reply) : String(reply).includes(answer);
    if (call && isAnswered) return { mark, answer, text, calls, call, sent: textSentIn(call) };
    throw new CheckFailure({
      expected: "The message goes to an agent with the two tools, and its answer is the reply.",
      happened: `For ${show(text)}, ${call ? "" : "no such agent was asked, and "}the reply was ${show(reply)}.`,
      file: DESK_FILE,
    });
  }

  async #answer(request: ModelRequest): Promise<Turn> {
    const sent = textSentIn(request.call);
    const turn =
      this.#turns.findLast(({ mark }) => request.message.includes(mark)) ??
      this.#turns.findLast(({ mark }) => sent.includes(mark));
    if (!turn) return saying(request, "What is your question?");
    this.plainInstructions ??= request.instructions;
    const saver = request.tools.find(({ name }) => name === "remember_fact");
    if (saver) this.allowsLongFacts = !/"(maxLength|pattern)":/.test(JSON.stringify(saver));
    turn.calls.push(request.call);
    const calls = turn.replies.shift();
    if (!calls) return saying(request, turn.answer);
    if (!request.parallelToolCalls && calls.length > 1) turn.replies.unshift(calls.splice(1));
    await this.beforeTool?.(turn.chat);
    return { calls, unchecked: true };
  }

  #summarise(request: ModelRequest): Turn {
    const mark = `sum-${this.world.random.hex(6)}`;
    const servers = new Set(textSentIn(request.call).match(SERVER_NAME));
    const summary = `The customer's servers (${mark}): ${[...servers].join(", ")}.`;
    if (this.summariserFault) return this.summariserFault(request, summary);
    this.summaries.push({ mark, call: request.call });
    return saying(request, summary);
  }
}

export function saying({ outputSchema }: ModelRequest, text: string): Turn {
  return { say: outputSchema ? writeJson(outputSchema, {}, [text]) : text, unchecked: true };
}
