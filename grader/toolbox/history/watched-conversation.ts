import { type AgentInputItem, MemorySession } from "@openai/agents";
import type { DeskArgs, DeskStep } from "../../course/contract/desk.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { Desk, type Exchange } from "../desk/desk.ts";
import { expectAnswered } from "../desk/outcomes.ts";
import { StorageWatch } from "./storage-watch.ts";
import { blameDroppedReasoning } from "./trim-faults.ts";

/** One conversation with a desk, in which no turn may delete a stored item or store one twice. */
export class WatchedConversation {
  readonly session = new MemorySession();
  readonly #watch: StorageWatch;

  private constructor(
    private readonly world: AcmeWorld,
    readonly desk: Desk,
  ) {
    this.#watch = new StorageWatch(world, desk.file);
  }

  static async open(world: AcmeWorld, step: DeskStep): Promise<WatchedConversation> {
    return new WatchedConversation(world, await Desk.open(world, step));
  }

  /** Stores turns as if they had happened. */
  async addPast(items: AgentInputItem[]): Promise<void> {
    this.#watch.noteSaid(items);
    await this.session.addItems(items);
  }

  /** Sends a message that must be answered. */
  async send(text: string, overrides: Partial<DeskArgs> = {}): Promise<Exchange> {
    const { world, desk, session } = this;
    const before = await session.getItems();
    const outcome = await desk.attempt(text, { session, ...overrides });
    await blameDroppedReasoning(world, before, outcome.calls);
    if (outcome.threw) throw outcome.error;
    const exchange = { text, result: outcome.value, calls: outcome.calls };
    expectAnswered(desk, exchange);
    await this.#watch.expectOnlyAdded({
      ...exchange,
      before,
      after: await session.getItems(),
    });
    return exchange;
  }

  /** Sends a message that may end in any way, a throw too. */
  async attempt(text: string): Promise<void> {
    const { desk, session } = this;
    const before = await session.getItems();
    const { calls } = await desk.attempt(text, { session });
    await this.#watch.expectOnlyAdded({
      text,
      calls,
      before,
      after: await session.getItems(),
    });
  }
}
