import type { Tables, TalkInfo } from "../../protocol/jobs.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { CheckReport } from "../../protocol/report.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { stampsIn } from "../../workspace/stamps.ts";
import type { RealModel } from "../live/real-model.ts";
import { changesBetween } from "./changes.ts";
import type { DeskChoice } from "./choose-desk.ts";
import type { ConversationDatabase } from "./database.ts";
import { DeskProcess } from "./desk-process.ts";
import { type ConversationRecord, type Message, tablesAfter } from "./record.ts";
import { troubleOf } from "./trouble.ts";

export interface KeeperOptions {
  record: ConversationRecord;
  module: LearnerModule;
  /** Asked for each process, since a step may have been started meanwhile. */
  desk(): Promise<DeskChoice>;
  database: ConversationDatabase;
  model?: RealModel;
  signal: AbortSignal;
}

/** Told only of the process that is held. */
interface Listener {
  onLoaded(): void;
  onTables(tables: Tables): void;
  onRun(recording: Recording): void;
}

/** What the code showed when it was last loaded. */
export interface Loaded extends DeskChoice {
  info?: TalkInfo;
  failure?: CheckReport;
  /** How many of the messages were answered by other code. */
  since: number;
}

export interface Held {
  process: DeskProcess;
  opened: Promise<void>;
  /** The message after which it stands. */
  after?: Message;
  /** Its code, faults and model. */
  fit: string;
}

/** Holds a conversation's one process, and starts another whenever that no longer fits. */
export class ProcessKeeper {
  loaded?: Loaded;
  #held?: Held;
  #code?: string;

  constructor(
    private readonly options: KeeperOptions,
    private readonly listener: Listener,
  ) {}

  /** A process with the code as it is now, in the world as the first `count` messages left it. */
  processFor(count: number, isPlayed: boolean): Held {
    const { record, module } = this.options;
    const model = isPlayed ? undefined : this.options.model;
    // Read here and not from a watcher, which may not have heard yet of a save just before a message.
    const code = JSON.stringify([...(stampsIn(module.root) ?? [])]);
    const fit = JSON.stringify([code, record.settings.faults, Boolean(model)]);
    const after = record.messages[count - 1];
    if (this.#held?.fit === fit && this.#held.after === after) return this.#held;

    void this.release();
    const process = this.#start(count, model);
    const held = { process, opened: this.#open(process, code, count), after, fit };
    // Whoever waits for it hears why. The next one tries again.
    held.opened.catch(() => Object.assign(held, { fit: "" }));
    this.#held = held;
    return held;
  }

  async release(): Promise<void> {
    const process = this.#held?.process;
    this.#held = undefined;
    await process?.close();
  }

  #start(count: number, model?: RealModel): DeskProcess {
    const { record, database, signal } = this.options;
    const process: DeskProcess = new DeskProcess({
      desk: this.options.desk(),
      setup: {
        seed: record.seed,
        faults: record.settings.faults,
        tables: tablesAfter(record, count),
        database: database.storage === "record" ? "scratch" : "kept",
      },
      model,
      signal,
      async database() {
        const address = await database.address();
        record.storage = database.storage;
        return address;
      },
      onTables: (tables) => process.isClosed || this.listener.onTables(tables),
      onChange: (recording) => process.isClosed || this.listener.onRun(recording),
    });
    return process;
  }

  async #open(process: DeskProcess, code: string, count: number): Promise<void> {
    const { record, module } = this.options;
    const desk = await process.desk();
    const run = await process.open(record.conversationId);
    if (process.isClosed) return;
    const since = code === (this.#code ?? code) ? Math.min(this.loaded?.since ?? 0, count) : count;
    const { failure } = troubleOf(run, desk.view, module);
    this.loaded = { ...desk, info: run.value, failure, since };
    this.#code = code;
    // The rows that the fake services start with are no message's doing.
    record.start = { ...changesBetween({}, run.value?.tables ?? {}), ...record.start };
    this.listener.onLoaded();
  }
}
