// Compares a session before and after a turn.
import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { answerOf, deskCalls } from "../evidence/model-calls.ts";
import { describeItem, idOf, messageOf } from "./items.ts";
import { blameChangedCopy } from "./trim-faults.ts";

/** A message that starts like an earlier one for so long is a copy of it, perhaps shortened. */
const TELLING_LENGTH = 24;

interface StoredTurn {
  text: string;
  calls: ModelCall[];
  before: AgentInputItem[];
  after: AgentInputItem[];
}

export class StorageWatch {
  /** What the customer and the model have said. A desk may store notes of its own as it likes. */
  readonly #said = new Set<string>();

  constructor(
    private readonly world: AcmeWorld,
    private readonly deskFile: string,
  ) {}

  noteSaid(items: AgentInputItem[]): void {
    for (const message of items.flatMap((item) => messageOf(item) ?? []))
      this.#said.add(openingOf(message));
  }

  async expectOnlyAdded(turn: StoredTurn): Promise<void> {
    const { before, after } = turn;
    const added: AgentInputItem[] = [];
    let found = 0;
    for (const item of after) {
      if (isDeepStrictEqual(item, before[found])) found += 1;
      else added.push(item);
    }
    const lost = before[found];
    if (lost) {
      throw new CheckFailure({
        expected: "Whatever becomes of a message, the session keeps all that it held before.",
        happened: `The session lost ${describeItem(lost)}.`,
        file: this.deskFile,
        advice:
          "Does your code clear or pop the session? The stored history is the only record. A run that throws, as a blocked one does, has stored nothing that needs taking out.",
        liesInThisStep: true,
        hints: [
          "The SDK only adds to a session, so it was your code that removed this item.",
          "Remove your calls of popItem() and clearSession().",
        ],
      });
    }

    const copy = this.#findCopy(turn, added);
    if (!copy) return;
    const expected = `${show(turn.text)} adds its own exchange to the session, and stores nothing twice.`;
    const happened = `The session was given a second copy of ${describeItem(copy)}.`;
    await blameChangedCopy(this.world, before, copy, { expected, happened });
    throw new CheckFailure({
      expected,
      happened,
      file: this.deskFile,
      advice:
        "A run that has a session stores its input and its own exchange. Does your code add them as well, or pass old or changed items as input?",
      hints: [
        "The SDK stores each exchange by itself, and something has stored this item again.",
        "Remove your own calls of session.addItems(), and give the run only the new text as its input.",
      ],
    });
  }

  #findCopy(
    { text, calls, before }: StoredTurn,
    added: AgentInputItem[],
  ): AgentInputItem | undefined {
    const ids = new Set(before.map(idOf));
    const fresh = [
      { role: "user", text },
      ...deskCalls(calls)
        .flatMap((call) => answerOf(call) ?? [])
        .map((text) => ({ role: "assistant", text })),
    ];
    for (const message of fresh) this.#said.add(openingOf(message));

    return added.find((item) => {
      const id = idOf(item);
      if (id !== undefined && ids.has(id)) return true;
      ids.add(id);
      const message = messageOf(item);
      if (!message) return false;
      const own = fresh.findIndex(
        ({ role, text }) => role === message.role && message.text.includes(text),
      );
      if (own >= 0) fresh.splice(own, 1);
      return own < 0 && this.#said.has(openingOf(message)) && !this.#isOnlyForm(message, fresh);
    });
  }

  /** A desk may store this turn's message in a form of its own, such as redacted. It may do so once. */
  #isOnlyForm(
    message: { role: string; text: string },
    fresh: { role: string; text: string }[],
  ): boolean {
    const own = fresh.findIndex((each) => openingOf(each) === openingOf(message));
    return own >= 0 && fresh.splice(own, 1).length > 0;
  }
}

function openingOf({ role, text }: { role: string; text: string }): string {
  return `${role}: ${text.slice(0, TELLING_LENGTH)}`;
}
