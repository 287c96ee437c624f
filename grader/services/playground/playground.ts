import { type Step, shortName } from "../../course/course.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import type { PlayedAnswer } from "../../protocol/jobs.ts";
import { DEFAULT_SEED, type Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { exerciseOf, expectTalk } from "../conversation/choose-desk.ts";
import { Conversation } from "../conversation/conversation.ts";
import { scratchDatabase } from "../conversation/database.ts";
import { expectUnlocked, newRecord, readRecord, savedAt } from "../conversation/record.ts";
import type { DECISIONS, Settings } from "../conversation/settings.ts";
import type { RealModel } from "../live/real-model.ts";
import { removeTrace } from "../trace/trace-store.ts";
import { cuesOf } from "./cues.ts";
import { runScript } from "./run-script.ts";
import type { PlaygroundState, ScriptRun } from "./state.ts";
import { stateOf } from "./state-of.ts";

const MAX_MESSAGES = 100;

interface PlaygroundOptions {
  grader: Grader;
  module: LearnerModule;
  model?: RealModel;
  /** Sets the conversations of a drill or an exam apart from those with the learner's steps. */
  desk?: string;
  onChange(state: PlaygroundState): void;
}

interface Open {
  step: Step;
  conversation: Conversation;
  /** When its record was last written, as far as this process knows. */
  savedAt: number;
  /** Why its code could not be loaded at all. */
  problem?: string;
}

/** The browser's view of a conversation. Each step has its own, and one at a time has a process. */
export class Playground {
  #open?: Open;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: PlaygroundOptions) {}

  /** Changed code is loaded again. `afresh` discards the step's conversation. */
  open(step: Step, afresh = false): Promise<void> {
    expectTalk(step);
    const opened = this.#queue.then(() => this.#enter(step, afresh));
    this.#queue = opened.catch(() => {});
    return opened;
  }

  async change(settings: Settings): Promise<void> {
    (await this.#writable()).change(settings);
  }

  async send({ text, ...how }: { text: string; after?: number; isPlayed: boolean }): Promise<void> {
    const conversation = await this.#writable();
    if ((how.after ?? conversation.messages.length) >= MAX_MESSAGES) {
      throw new UsageError(`A conversation has ${MAX_MESSAGES} messages at most. Start again.`);
    }
    inBackground(conversation.send(text, how));
  }

  async decide(decision: (typeof DECISIONS)[number], isPlayed: boolean): Promise<void> {
    inBackground((await this.#writable()).decide(decision, { isPlayed }));
  }

  async answer(key: string, answer: PlayedAnswer): Promise<void> {
    inBackground((await this.#writable()).answer(key, answer));
  }

  async takeBack(): Promise<void> {
    inBackground((await this.#writable()).takeBack());
  }

  async stop(): Promise<void> {
    (await this.#latest()).stop();
  }

  cues(): { step: Step; script: string } {
    const { step, conversation } = this.#current;
    return { step, script: cuesOf(conversation) };
  }

  runScript(): Promise<ScriptRun> {
    return runScript(this.options.module, this.options.model);
  }

  async close(): Promise<void> {
    const conversation = this.#open?.conversation;
    this.#open = undefined;
    await conversation?.close();
  }

  get #current(): Open {
    if (!this.#open) throw new UsageError("The playground is not open. Reload the page.");
    return this.#open;
  }

  /** The conversation as its file has it. */
  async #latest(): Promise<Conversation> {
    await this.#queue;
    if (this.#isStale()) await this.open(this.#current.step);
    return this.#current.conversation;
  }

  /** The same, unless a terminal is holding it. */
  async #writable(): Promise<Conversation> {
    const conversation = await this.#latest();
    expectUnlocked(conversation.options.name);
    return conversation;
  }

  #isStale(): boolean {
    return this.#current.savedAt !== savedAt(this.#current.conversation.options.name);
  }

  async #enter(step: Step, afresh: boolean): Promise<void> {
    if (afresh || this.#open?.step !== step || this.#isStale()) {
      const next = await this.#read(step, afresh);
      const closing = this.close();
      this.#open = next;
      if (afresh) {
        removeTrace(next.conversation.options.name);
        next.conversation.change(next.conversation.settings);
      }
      await closing;
    }
    const open = this.#current;
    open.problem = undefined;
    open.conversation.load().catch((error) => {
      open.problem = messageOf(error);
      this.#tell(open);
    });
    this.#tell(open);
  }

  async #read(step: Step, afresh: boolean): Promise<Open> {
    const { grader, module, model, desk } = this.options;
    // Each API refuses the ids of items that the other has made.
    const suffix = model ? `-${model.isLocal ? "local" : "live"}` : "";
    const name = `playground-${desk ? `${desk}-` : ""}${shortName(step)}${suffix}`;
    if (afresh) {
      expectUnlocked(name);
      this.#open?.conversation.stop();
    }
    const fields = {
      seed: DEFAULT_SEED,
      stepId: step.id,
      isLive: Boolean(model),
      isLocal: model?.isLocal || undefined,
      storage: "record" as const,
    };
    const settings = this.#open?.step === step ? this.#open.conversation.settings : undefined;
    const conversation = await Conversation.open({
      ...{ name, module, model, signal: interruptSignal() },
      record: (!afresh && readRecord(name)) || newRecord(fields, settings),
      desk: () => exerciseOf(step, module),
      database: scratchDatabase(grader.databases),
      onChange: () => this.#tell(open),
      onSaved: () => Object.assign(open, { savedAt: savedAt(name) }),
    });
    const open: Open = { step, conversation, savedAt: savedAt(name) };
    return open;
  }

  #tell(open: Open): void {
    if (open === this.#open)
      this.options.onChange(stateOf(open.step, open.conversation, open.problem));
  }
}

/** What goes wrong in a run is shown with its message. */
function inBackground(run: Promise<void>): void {
  run.catch(() => {});
}
