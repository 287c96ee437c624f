import { labelOf } from "../../course/course.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { Answer, PlayedAnswer, PlayQuestion, Tables } from "../../protocol/jobs.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import { activityOf } from "../trace/activity.ts";
import { unfinishedTools } from "../trace/events.ts";
import type { Activity } from "../trace/trace-schema.ts";
import { offerTrace, readTrace } from "../trace/trace-store.ts";
import { changesBetween } from "./changes.ts";
import { joinParts, NO_ACTIVITY, splitParts, trimParts } from "./conversation-trace.ts";
import { type KeeperOptions, type Loaded, ProcessKeeper } from "./process-keeper.ts";
import { type Message, newConversationId, saveRecord, tablesAfter } from "./record.ts";
import type { DECISIONS, Settings } from "./settings.ts";
import { inConversation, troubleOf } from "./trouble.ts";

export interface ConversationOptions extends KeeperOptions {
  /** Of its record and of its trace. */
  name: string;
  /** Given by a view that draws runs as they go. The fake is then slowed, and code is loaded ahead. */
  onChange?(): void;
  onSaved?(): void;
}

/**
 * One conversation with an exercise, in which the fake, a real model or a person is the model.
 * It is saved at every change. The terminal's chat and the playground are views of it.
 */
export class Conversation {
  /** The trace, message by message. */
  activities: Activity[] = [];
  /** The last message's model calls that wait for the person who plays the model. */
  questions: PlayQuestion[] = [];
  /** How to see the trace, once it has been saved. */
  traceHelp?: string;
  saveProblem?: string;
  readonly #keeper: ProcessKeeper;

  private constructor(readonly options: ConversationOptions) {
    this.#keeper = new ProcessKeeper(options, {
      onLoaded: () => options.onChange?.(),
      onTables: (tables) => this.#hearTables(tables),
      onRun: (recording) => this.#hearRun(recording),
    });
  }

  static async open(options: ConversationOptions): Promise<Conversation> {
    const conversation = new Conversation(options);
    const { length } = options.record.messages;
    const trace = length > 0 ? await readTrace(options.name).catch(() => undefined) : undefined;
    conversation.activities = splitParts(trace ?? NO_ACTIVITY, length);
    return conversation;
  }

  get loaded(): Loaded | undefined {
    return this.#keeper.loaded;
  }

  get messages(): Message[] {
    return this.options.record.messages;
  }

  get settings(): Settings {
    return this.options.record.settings;
  }

  get tables(): Tables {
    return tablesAfter(this.options.record, this.messages.length);
  }

  get isBusy(): boolean {
    return /running|waiting/.test(this.messages.at(-1)?.status ?? "");
  }

  /** The place of the newest message whose pause has had no decision that got a reply. */
  get undecided(): number | undefined {
    const decided = this.messages.map(({ decides, reply }) => reply && decides?.message);
    const place = this.messages.findLastIndex(
      ({ reply }, index) => reply?.approvalId !== undefined && !decided.includes(index),
    );
    return place < 0 ? undefined : place;
  }

  /** Loads the code as it is now. A message that waited for a person before a restart asks them again. */
  async load(): Promise<void> {
    const last = this.messages.at(-1);
    if (last?.status === "waiting" && this.questions.length === 0)
      return this.#replay(last.answers);
    if (this.isBusy) return;
    const { process, opened } = this.#keeper.processFor(this.messages.length, false);
    // A message that needs another process ends this one, which is no fault of the code.
    await opened.catch((error) => process.isClosed || Promise.reject(error));
  }

  change(settings: Settings): void {
    this.options.record.settings = settings;
    this.#save();
  }

  /** `after` is how many of the earlier messages to keep. Resolves when the run ends, or waits for a person. */
  send(text: string, { after = Infinity, isPlayed = false } = {}): Promise<void> {
    this.#expectModel(isPlayed);
    this.stop();
    const place = Math.min(after, this.messages.length);
    const { customer, plan, startsAnew } = this.settings;
    // One customer never gets another's session. An edited message stays in the conversation that it had.
    const neighbour = this.messages[place] ?? this.messages[place - 1];
    const goesOn = neighbour?.customer === customer && !startsAnew;
    const own = place === 0 ? this.options.record.conversationId : newConversationId();
    const conversationId = goesOn ? neighbour.conversationId : own;
    this.options.record.settings = { ...this.settings, startsAnew: undefined };
    return this.#run(place, { text, customer, plan, conversationId }, isPlayed ? [] : undefined);
  }

  decide(decision: (typeof DECISIONS)[number], { isPlayed = false } = {}): Promise<void> {
    const message = this.undecided ?? -1;
    const paused = this.messages[message];
    if (!paused || this.isBusy) throw new UsageError("No run waits for a decision.");
    this.#expectModel(isPlayed);
    const said = { ...paused, text: decision, decides: { message, decision } };
    return this.#run(this.messages.length, said, isPlayed ? [] : undefined);
  }

  answer(key: string, answer: PlayedAnswer): Promise<void> {
    if (!this.questions.some((question) => question.key === key)) {
      throw new UsageError("That model call waits no more.");
    }
    return this.#replay([...(this.messages.at(-1)?.answers ?? []), [key, answer]]);
  }

  async takeBack(): Promise<void> {
    const { status, answers } = this.messages.at(-1) ?? {};
    if (status === "waiting") await this.#replay(answers?.slice(0, -1));
  }

  stop(): void {
    const last = this.messages.at(-1);
    if (!last || !this.isBusy) return;
    last.status = "stopped";
    this.questions = [];
    void this.#keeper.release();
    this.#saveWithTrace();
  }

  async close(): Promise<void> {
    if (this.messages.at(-1)?.status === "running") this.stop();
    await this.#keeper.release();
    await this.options.database.close();
  }

  #expectModel(isPlayed: boolean): void {
    const { model } = this.options;
    if (model?.isSpent && !isPlayed) throw new UsageError(model.stopMessage);
  }

  #replay(answers: Message["answers"] = []): Promise<void> {
    return this.#run(this.messages.length - 1, this.messages.at(-1) as Message, answers);
  }

  async #run(
    place: number,
    said: Pick<Message, "text" | "decides" | "customer" | "plan" | "conversationId">,
    answers: Message["answers"],
  ): Promise<void> {
    const { model, onChange } = this.options;
    const { text, decides, customer, plan, conversationId } = said;
    const blank = { status: "running" as const, warnings: [], output: "", changes: {} };
    const message: Message = { text, decides, customer, plan, conversationId, answers, ...blank };
    const held = this.#keeper.processFor(place, Boolean(answers));
    // A played message that goes on keeps its picture until the run has caught up with it.
    const picture = (said === this.messages[place] && this.activities[place]) || NO_ACTIVITY;
    const [dropped] = this.messages.splice(place, Infinity, message);
    this.activities.splice(place, Infinity, picture);
    this.questions = [];
    if (dropped) this.#saveWithTrace();
    else this.#save();

    try {
      await held.opened;
      if (held.process.isClosed) return;
      const approvalId = this.messages[decides?.message ?? -1]?.reply?.approvalId ?? "";
      const run = await held.process.say({
        ...{ text, customer, plan, conversationId },
        decides: decides && { approvalId, decision: decides.decision },
        isPaced: Boolean(onChange && !answers && !model),
        answers: answers && Object.fromEntries(answers),
      });
      if (held.process.isClosed) return;
      this.#finish(message, run);
      held.after = message;
      if (answers || run.failure) void this.#keeper.release();
      const isWaiting = message.status === "waiting";
      if (onChange) this.#keeper.processFor(isWaiting ? place : place + 1, Boolean(answers));
    } catch (error) {
      if (held.process.isClosed) return;
      if (!this.options.signal.aborted) message.warnings.push(messageOf(error));
      this.stop();
      throw error;
    }
  }

  #finish(message: Message, run: JobRun<Answer>): void {
    const { module, model } = this.options;
    // A TODO in a tool fails the run, although the SDK goes on from it.
    const { reply, questions = [] } = (!run.failure && run.value) || {};
    const status = questions.length > 0 ? "waiting" : "done";
    const { view } = this.loaded as Loaded;
    Object.assign(message, troubleOf(run, view, module), { reply, status });
    this.questions = questions;
    // Of a process that was lost, the last report is all that is known.
    const latest = activityOf(run.recording, reply, message.text);
    const isLost = run.failure && latest.calls.length === 0 && !message.answers;
    const activity = (isLost && this.activities.at(-1)) || latest;
    this.activities = trimParts(this.activities.with(-1, activity));
    if (message.failure) {
      message.failure = inConversation(message.failure, {
        stepId: view.stepId,
        faults: this.settings.faults,
        isPlayed: message.answers?.some(([, answer]) => answer !== "fake") ?? false,
      });
      message.warnings.push(
        ...unfinishedTools(activity).map((name) => `The tool ${name} had not returned.`),
      );
    }
    if (model?.isSpent && this.options.onChange) message.warnings.push(model.stopMessage);
    this.#saveWithTrace();
  }

  #hearTables(tables: Tables): void {
    const message = this.messages.at(-1);
    if (message?.status !== "running") return;
    const before = tablesAfter(this.options.record, this.messages.length - 1);
    Object.assign(message.changes, changesBetween(before, tables));
    this.#save();
  }

  #hearRun(recording: Recording): void {
    const { status, answers, text } = this.messages.at(-1) ?? {};
    if (status !== "running" || answers) return;
    this.activities = this.activities.with(-1, activityOf(recording, undefined, text));
    this.options.onChange?.();
  }

  #saveWithTrace(): void {
    const { name, record } = this.options;
    if (this.loaded) {
      const { step, info } = this.loaded;
      this.traceHelp = offerTrace(name, {
        title: `A chat with ${labelOf(step).toLowerCase()}'s desk (${name})`,
        stepId: step.id,
        isLive: record.isLive && this.messages.some(({ answers }) => !answers),
        historyBudget: info?.historyBudget,
        ...joinParts(this.activities),
      });
    }
    this.#save();
  }

  /** A view that stays open goes on without the file, and says so. */
  #save(): void {
    const { name, record, onChange } = this.options;
    try {
      saveRecord(name, record);
      this.saveProblem = undefined;
      this.options.onSaved?.();
    } catch (error) {
      if (!onChange) throw error;
      this.saveProblem = `This conversation is not saved. ${messageOf(error)}`;
    }
    onChange?.();
  }
}
