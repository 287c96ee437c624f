import { randomUUID } from "node:crypto";
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import type { Fault } from "../../../fixtures/acme/faults.ts";
import type { Step } from "../../course/course.ts";
import type { DeskWire } from "../../protocol/jobs.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { Recording } from "../../protocol/recording.ts";
import { DEFAULT_SEED, type Grader } from "../../runner/grader.ts";
import { type JobRun, JobRunner } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { Database } from "../../runner/postgres/database.ts";
import { viewOf } from "../../runner/stand-ins.ts";
import { isFrom } from "../chat/choose-desk.ts";
import type { LiveApi } from "../live/live-api.ts";

export interface StageOptions {
  step: Step;
  module: LearnerModule;
  faults: Fault[];
  /** The rows that it starts with. */
  refunds: RefundRecord[];
  live?: LiveApi;
  onRefund(record: RefundRecord): void;
  onChange(recording: Recording): void;
}

export interface OpenStage {
  jobs: JobRunner;
  view: ModuleView;
  opening: JobRun<DeskWire[]>;
  historyBudget?: number;
}

export function hasMemory(step: Step): boolean {
  return isFrom(step, "06-sessions");
}

/** One process with a step's code in it, and its database. It starts to load at once. */
export class Stage {
  readonly opened: Promise<OpenStage>;
  readonly #stop = new AbortController();
  #jobs?: JobRunner;
  #database?: Database;

  constructor(
    private readonly grader: Grader,
    options: StageOptions,
  ) {
    this.opened = this.#open(options);
    this.opened.catch(() => {});
  }

  /** Whatever it is doing rejects. */
  async close(): Promise<void> {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    await this.opened.catch(() => {});
    await this.#jobs?.close();
    if (this.#database) this.grader.databases.giveBack(this.#database);
  }

  async #open({
    step,
    module,
    faults,
    refunds,
    live,
    onRefund,
    onChange,
  }: StageOptions): Promise<OpenStage> {
    const { signal } = this.#stop;
    const view = await viewOf(step, module);
    if (hasMemory(step)) this.#database = await this.grader.databases.take();
    const database = await this.#database?.empty();
    if (isFrom(step, "07-docs-search")) await live?.provideDocs(signal);
    const setup = { view, seed: DEFAULT_SEED, idSalt: randomUUID(), faults, refunds, database };
    const jobs = new JobRunner({ setup, live, signal, onRefund, onChange });
    this.#jobs = jobs;
    const opening = await jobs.run("openPlay", step.id);
    const budget =
      database && !opening.failure ? await jobs.run("readHistoryBudget", null) : undefined;
    return { jobs, view, opening, historyBudget: budget?.value };
  }
}
