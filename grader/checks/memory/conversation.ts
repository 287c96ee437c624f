import type { AgentInputItem } from "@openai/agents";
import {
  CheckFailure,
  countTokens,
  holds,
  type ModelCall,
  plural,
  sessionsStep,
  show,
  textSentIn,
} from "../../toolbox/index.ts";
import { type Chat, DESK_FILE, type MemoryDesk, type Said, type ToolUse } from "./memory-desk.ts";

const BUDGET_TOKENS = 2_000;
const TOKENS_PER_ITEM = 4;
const SENTENCE = "The export ran again last night and it was slower than the week before. ";
/** Far more tokens than its length suggests, so that a guess from the characters falls short. */
const LOG_LINE = "02:14:07 job 4/9 got 503. ";
/** Six such messages are over the budget, however they are counted. */
const LONG = LOG_LINE.repeat(Math.ceil(345 / countTokens(LOG_LINE.trim())));
export const SHORT = SENTENCE.repeat(3);
/** About 1,000 tokens: an exchange that fits the budget, and not half of it. */
export const HUGE = SENTENCE.repeat(66);
export const TURNS_PAST_BUDGET = 8;

/** One conversation, each of whose requests is held to the budget and has the last exchange. */
export class LongChat {
  readonly said: Said[] = [];
  readonly servers: { name: string; turn: number }[] = [];

  constructor(
    private readonly desk: MemoryDesk,
    readonly chat: Chat = desk.newChat(),
    private readonly budgetAdvice = "The summary and the facts count too. Trim even when no summary could be made.",
  ) {}

  async say({ words = LONG, namesServer = true, replies = [] as ToolUse[][] } = {}): Promise<Said> {
    const turn = this.said.length + 1;
    const name = `srv-${this.desk.world.random.hex(6)}`;
    if (namesServer) this.servers.push({ name, turn });
    const text = words + (namesServer ? `It runs on ${name}.` : "");
    const said = await this.desk.send(this.chat, text, ...replies);
    this.said.push(said);
    for (const call of said.calls) this.#expectWithinBudget(call, said);
    this.#expectLastExchange(said);
    return said;
  }

  async sayLong(turns: number): Promise<void> {
    for (let turn = 0; turn < turns; turn++) await this.say();
  }

  /** Sends one more message, whose request must hold every server that was named. */
  async expectAllRecalled(advice: string): Promise<Said> {
    const last = await this.say({ words: SENTENCE, namesServer: false });
    const lost = this.servers.find(({ name }) => !last.sent.includes(name));
    const seen = [last.sent, ...this.desk.summaries.map(({ call }) => textSentIn(call))].join();
    // A summary keeps only the servers, so any other message need only have reached the summariser.
    const skipped = this.said.findIndex(({ mark }) => !seen.includes(mark));
    if (!lost && skipped < 0) return last;
    const name = lost?.name ?? this.said[skipped]?.mark;
    throw new CheckFailure({
      expected: "The desk is sent all that the customer said, word for word or in the summary.",
      happened: `The request for message ${this.said.length} had lost ${show(name)}, from message ${lost?.turn ?? skipped + 1}.`,
      file: DESK_FILE,
      advice,
      mark: { call: last.call, note: `lacks ${name}` },
    });
  }

  async expectAllStored(): Promise<void> {
    const items = await this.storedItems();
    const wanted = this.said.flatMap(({ mark, answer }) => [mark, answer]);
    const found = items.flatMap((item) => wanted.filter((it) => JSON.stringify(item).includes(it)));
    if (found.join() === wanted.join()) return;
    const place = wanted.findIndex((it, at) => it !== found[at]);
    const turn = place < 0 ? this.said.length : Math.floor(place / 2) + 1;
    throw new CheckFailure({
      expected: `The session holds all ${wanted.length} messages and answers, once each and in order.`,
      happened: `It holds ${plural(found.length, "such item")}, and first differs at exchange ${turn}.`,
      file: DESK_FILE,
      advice: "A cut changes what is sent, and never what is stored.",
      hints: [
        "This is about what is stored, and not about what is sent.",
        "After each run, add the customer's message and `result.output` to the session, once. Never remove items when you summarise.",
      ],
    });
  }

  async storedItems(): Promise<AgentInputItem[]> {
    const PostgresSession = await this.desk.world.load(sessionsStep, "PostgresSession");
    return new PostgresSession(this.desk.pool, this.chat.conversationId).getItems();
  }

  #expectLastExchange({ sent, call }: Said): void {
    const before = this.said.at(-2);
    if (!before || (holds(sent, before.text) && sent.includes(before.answer))) return;
    const turn = this.said.length;
    throw new CheckFailure({
      expected: "The last exchange is sent word for word.",
      happened: `The request for message ${turn} lacked message ${turn - 1} or its answer.`,
      file: DESK_FILE,
      advice: this.desk.summariserFault
        ? "The summariser was failing then. Still send the newest exchanges that fit."
        : "Store both after every run. A cut never takes the last exchange, however much of the history that is.",
      mark: { call, note: "lacks the last exchange" },
      hints: [
        "The request lacks the message before this one, or its answer.",
        "Store both after every run. Cut only before a user message, and never after the start of the last exchange, even when the summariser fails.",
      ],
    });
  }

  #expectWithinBudget(call: ModelCall, { text, mark }: Said): void {
    const { instructions, items } = call.prompt;
    const first = this.desk.plainInstructions ?? "";
    const newest = items.findLastIndex(
      (item) => item.type === "message" && item.text.includes(mark),
    );
    let tokens = Math.max(0, countTokens(instructions) - countTokens(first));
    tokens -= countTokens(text) + TOKENS_PER_ITEM;
    for (const [place, item] of items.entries()) {
      // This turn's own tool calls are no memory.
      if (place > newest && item.type !== "message") continue;
      const texts =
        item.type === "call"
          ? [item.name, item.arguments]
          : [item.type === "message" ? item.text : item.output];
      tokens += texts.reduce((sum, each) => sum + countTokens(each), TOKENS_PER_ITEM);
    }
    if (tokens <= BUDGET_TOKENS) return;
    throw new CheckFailure({
      expected: `No request of the desk's carries more than ${BUDGET_TOKENS} tokens of memory.`,
      happened: `For message ${this.said.length}, one carried ${tokens}.`,
      file: DESK_FILE,
      advice: this.budgetAdvice,
      mark: { call, note: `${tokens} tokens of memory` },
      hints: [
        "This request is over the budget. The facts and the summary count, as well as the history.",
        "Subtract their tokens from the budget first. Send only the newest exchanges that fit in the rest, even when no summary could be made.",
      ],
    });
  }
}
