import { availableParallelism } from "node:os";
import manifest from "../../package.json" with { type: "json" };
import type { Step } from "../course/course.ts";
import { UsageError } from "../errors.ts";
import { type Catalogue, type CheckInfo, readCatalogue } from "../protocol/catalogue.ts";
import type { Recording } from "../protocol/recording.ts";
import {
  type CheckReport,
  REPORT_VERSION,
  type Report,
  type StepReport,
} from "../protocol/report.ts";
import { ensureBuild } from "./build/current-build.ts";
import { PROCESSES_OF_A_LONE_STEP } from "./check-queue.ts";
import type { Supplies } from "./check-session.ts";
import { gradeStep } from "./grade-step.ts";
import type { LearnerModule } from "./learner-module.ts";
import { ProcessRelay } from "./process-relay.ts";
import { rehearse } from "./rehearsal.ts";
import { type ResourceOptions, Resources } from "./resources.ts";
import { SharedDatabase } from "./shared-database.ts";
import { inLanes } from "./step-lanes.ts";

export const DEFAULT_SEED = 1;
const MAX_STEPS_AT_ONCE = 4;

export interface GradeRequest {
  steps: Step[];
  module: LearnerModule;
  seed?: number;
  strict?: boolean;
  isolated?: boolean;
  /** Run only the checks with this id. They decide, stretch or not. */
  check?: string;
  /** Stop a step at its first failure, and skip the search for a cause in earlier steps. */
  bail?: boolean;
  /** How many steps run at once. */
  jobs?: number;
  signal?: AbortSignal;
  onCheck?(step: Step, check: CheckReport): void;
  /** Called in course order. */
  onStep?(report: StepReport): void;
  /** Given the traces and requests of each check that fails. */
  onRecording?(step: Step, checkId: string, recording: Recording): void;
}

/** Grades modules, any number of them and several at once. Close it when done. */
export class Grader {
  private constructor(
    readonly resources: Resources,
    private readonly catalogue: Catalogue,
    /** Changes whenever the workbook's own code or packages do. */
    readonly buildKey: string,
  ) {}

  static async open(options: ResourceOptions = {}): Promise<Grader> {
    const { dir, key } = await ensureBuild();
    const grader = new Grader(new Resources(dir, options), readCatalogue(dir), key);
    // A server that cannot be reached is a wrong call, and should be heard of before any verdict.
    if (options.databaseUrl) grader.resources.returnDatabase(await grader.resources.takeDatabase());
    return grader;
  }

  checksOf(step: Step): CheckInfo[] {
    return this.catalogue.checks[step.id] ?? [];
  }

  async grade(request: GradeRequest): Promise<Report> {
    const { module, seed = DEFAULT_SEED, strict = false, isolated = false } = request;
    const { resources } = this;
    const relay = new ProcessRelay(resources, request.steps);
    const database = new SharedDatabase(resources);
    const hasCoreToSpare = this.#hasCoreToSpare(request);
    const supplies = { resources, relay, database, hasCoreToSpare, signal: request.signal };
    const running = this.#start({ ...request, seed }, supplies);
    const allEnded = Promise.allSettled(running);

    const steps: StepReport[] = [];
    try {
      for (const report of running) {
        steps.push(await report);
        request.onStep?.(await report);
      }
    } finally {
      await allEnded;
      relay.close();
      await database.close();
    }
    const passed = steps.length > 0 && steps.every(({ status }) => status === "passed");
    const workbook = manifest.version;
    return {
      version: REPORT_VERSION,
      workbook,
      module: module.name,
      seed,
      strict,
      isolated,
      passed,
      steps,
    };
  }

  /** Gets processes ready to share the checks, the next time that this step is graded. */
  warmUp(step: Step): void {
    // With Postgres, loading is a small part of the cost, and a rehearsal would need a database.
    const checks = step.usesPostgres ? [] : this.checksOf(step);
    const count = Math.min(availableParallelism(), PROCESSES_OF_A_LONE_STEP);
    this.resources.startSpares(count, (spare, isStillSpare) =>
      rehearse(spare, step, checks, isStillSpare),
    );
  }

  close(): Promise<void> {
    return this.resources.close();
  }

  #hasCoreToSpare({ steps, check, bail, jobs = availableParallelism() }: GradeRequest): boolean {
    const { inspect, reuseProcesses } = this.resources.options;
    const isOneWholeStep = steps.length === 1 && check === undefined && !bail;
    return isOneWholeStep && jobs > 1 && !inspect && !reuseProcesses;
  }

  /** Queues the steps, and gives their reports in course order. */
  #start(request: GradeRequest & { seed: number }, supplies: Supplies): Promise<StepReport>[] {
    const cores = availableParallelism();
    const jobs = request.jobs ?? (this.resources.options.inspect ? 1 : undefined);
    // One more than the cores, because a step with Postgres spends part of its time waiting.
    const lanes = { most: jobs ?? Math.min(cores + 1, MAX_STEPS_AT_ONCE), busy: jobs ?? cores };
    const plan = this.#plan(request);
    return inLanes([...plan.keys()], lanes, (step) =>
      gradeStep(step, plan.get(step) ?? [], request, supplies),
    );
  }

  #plan({ steps, check }: GradeRequest): Map<Step, CheckInfo[]> {
    const all = steps.map((step) => [step, this.checksOf(step)] as const);
    if (check === undefined) return new Map(all);
    const chosen = all
      .map(([step, checks]) => [step, checks.filter(({ id }) => id === check)] as const)
      .filter(([, checks]) => checks.length > 0);
    if (chosen.length > 0) return new Map(chosen);
    const valid = all.map(
      ([step, checks]) => `  ${step.id}: ${checks.map(({ id }) => id).join(", ")}`,
    );
    throw new UsageError(`There is no check "${check}". The checks are:\n${valid.join("\n")}`);
  }
}

/** Opens a grader for one piece of work, and closes it however that ends. */
export async function withGrader<Result>(
  options: ResourceOptions,
  work: (grader: Grader) => Promise<Result>,
): Promise<Result> {
  const grader = await Grader.open(options);
  try {
    return await work(grader);
  } finally {
    await grader.close();
  }
}
