import { randomUUID } from "node:crypto";
import type {
  Answer,
  JobInput,
  JobName,
  JobSetup,
  JobValue,
  TalkInfo,
  Utterance,
} from "../../protocol/jobs.ts";
import { type JobOptions, type JobRun, JobRunner } from "../../runner/job-runner.ts";
import type { RealModel } from "../live/real-model.ts";
import { type DeskChoice, needsDocs } from "./choose-desk.ts";

/** A message's signal aborts this long before its process is ended, so that the desk can answer. */
const ABORT_LEAD_MS = 5_000;

export interface DeskOptions extends Omit<JobOptions, "setup" | "live"> {
  desk: DeskChoice | Promise<DeskChoice>;
  setup: Omit<JobSetup, "view" | "live">;
  /** Left out, the fake model answers. */
  model?: RealModel;
}

/** One process with an exercise's code in it. Every message that a command sends goes through here. */
export class DeskProcess {
  readonly #stop = new AbortController();
  readonly #ready: Promise<{ desk: DeskChoice; jobs: JobRunner }>;
  readonly #patienceMs?: number;

  constructor(options: DeskOptions) {
    this.#patienceMs = options.model?.patienceMs;
    this.#ready = this.#prepare(options);
    this.#ready.catch(() => {});
  }

  get isClosed(): boolean {
    return this.#stop.signal.aborted;
  }

  async desk(): Promise<DeskChoice> {
    return (await this.#ready).desk;
  }

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
  ): Promise<JobRun<JobValue<Name>>> {
    return (await this.#ready).jobs.run(name, input);
  }

  /** Loads the code. `say` does so too, if it must. */
  async open(conversationId: string): Promise<JobRun<TalkInfo>> {
    const { desk, jobs } = await this.#ready;
    return jobs.run("openTalk", { stepId: desk.step.id, conversationId });
  }

  async say(utterance: Omit<Utterance, "stepId" | "abortAfterMs">): Promise<JobRun<Answer>> {
    const { desk, jobs } = await this.#ready;
    const abortAfterMs = this.#patienceMs ?? jobs.limitMs - ABORT_LEAD_MS;
    return jobs.run("say", { ...utterance, stepId: desk.step.id, abortAfterMs });
  }

  /** Whatever it is doing rejects. */
  async close(): Promise<void> {
    this.#stop.abort();
    await (await this.#ready.catch(() => undefined))?.jobs.close();
  }

  async #prepare({
    model,
    ...options
  }: DeskOptions): Promise<{ desk: DeskChoice; jobs: JobRunner }> {
    const signal = AbortSignal.any([options.signal, this.#stop.signal]);
    const desk = await options.desk;
    if (needsDocs(desk.step)) await model?.provideDocs(signal);
    // A stored history must not meet one of its call ids again.
    const idSalt = options.setup.tables && randomUUID();
    const setup = { ...options.setup, view: desk.view, idSalt };
    return { desk, jobs: new JobRunner({ ...options, setup, signal, live: model }) };
  }
}
