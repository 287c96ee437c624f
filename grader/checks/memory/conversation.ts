import { CheckFailure, countTokens, type ModelCall, show } from "../../kit/index.ts";
import { type Chat, DESK_FILE, type MemoryDesk, type Said } from "./memory-desk.ts";

const BUDGET_TOKENS = 2_000;
const TOKENS_PER_ITEM = 4;
const SENTENCE = "The export ran again last night and it was slower than the week before. ";
/** Six such messages are over the budget, however they are counted. */
const SENTENCES_WHEN_LONG = 23;
export const TURNS_PAST_BUDGET = 8;

/** One conversation, each of whose requests is held to the budget and has the last exchange. */
export class LongChat {
  readonly said: Said[] = [];
  readonly #servers: { name: string; turn: number }[] = [];

  constructor(
    private readonly desk: MemoryDesk,
    readonly chat: Chat = desk.newChat(),
  ) {}

  async say({ sentences = SENTENCES_WHEN_LONG, namesServer = true } = {}): Promise<Said> {
    const turn = this.said.length + 1;
    const name = `srv-${this.desk.world.random.hex(6)}`;
    if (namesServer) this.#servers.push({ name, turn });
    const words = SENTENCE.repeat(sentences) + (namesServer ? `It runs on ${name}.` : "");
    const said = await this.desk.send(this.chat, words);
    this.said.push(said);
    for (const call of said.calls) this.#expectWithinBudget(call, said.text);
    this.#expectLastExchange(said);
    return said;
  }

  async sayLong(turns: number): Promise<void> {
    for (let turn = 0; turn < turns; turn++) await this.say();
  }

  /** Sends one more message, whose request must hold every server that was named. */
  async expectAllRecalled(advice: string, when = ""): Promise<Said> {
    const last = await this.say({ sentences: 1, namesServer: false });
    const lost = this.#servers.find(({ name }) => !last.sent.includes(name));
    if (!lost) return last;
    throw new CheckFailure({
      expected: "The desk is sent all that the customer said, word for word or in the summary.",
      happened: `${when}Turn ${this.said.length} had lost ${show(lost.name)}, from turn ${lost.turn}.`,
      file: DESK_FILE,
      advice,
      mark: { call: last.call, note: `lacks ${lost.name}` },
    });
  }

  #expectLastExchange({ sent, call }: Said): void {
    const before = this.said.at(-2);
    if (!before || (sent.includes(before.mark) && sent.includes(before.answer))) return;
    const turn = this.said.length;
    throw new CheckFailure({
      expected: "The last exchange is sent word for word.",
      happened: `Turn ${turn} lacked the message or the answer of turn ${turn - 1}.`,
      file: DESK_FILE,
      advice: this.desk.summariserFault
        ? "The summariser was failing then. Send the newest exchanges that fit all the same."
        : "Store both, and cut only the older part of the history.",
      mark: { call, note: "lacks the last exchange" },
    });
  }

  #expectWithinBudget(call: ModelCall, text: string): void {
    const { instructions, items } = call.prompt;
    const first = this.said[0]?.call.prompt.instructions ?? "";
    let tokens = Math.max(0, countTokens(instructions) - countTokens(first));
    tokens -= countTokens(text) + TOKENS_PER_ITEM;
    for (const item of items) {
      const texts =
        item.type === "call"
          ? [item.name, item.arguments]
          : [item.type === "message" ? item.text : item.output];
      tokens += texts.reduce((sum, each) => sum + countTokens(each), TOKENS_PER_ITEM);
    }
    if (tokens <= BUDGET_TOKENS) return;
    throw new CheckFailure({
      expected: `No request of the desk's carries more than ${BUDGET_TOKENS} tokens of memory.`,
      happened: `In turn ${this.said.length}, one carried ${tokens}.`,
      file: DESK_FILE,
      advice: "The summary and the facts count too. Trim even when no summary could be made.",
      mark: { call, note: `${tokens} tokens of memory` },
    });
  }
}
