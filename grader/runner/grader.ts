import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import manifest from "../../package.json" with { type: "json" };
import type { Step } from "../course/course.ts";
import { currentCourse } from "../course/course.ts";
import { UsageError } from "../errors.ts";
import { digestOf } from "../files.ts";
import { type Catalogue, type CheckInfo, readCatalogue } from "../protocol/catalogue.ts";
import type { Recording } from "../protocol/recording.ts";
import {
  type CheckReport,
  REPORT_VERSION,
  type Report,
  type StepReport,
  stageOf,
} from "../protocol/report.ts";
import { ensureBuild } from "./build/current-build.ts";
import { confine } from "./confinement.ts";
import type { OnFile } from "./files-used.ts";
import { gradeStep } from "./grade-step.ts";
import type { LearnerModule } from "./learner-module.ts";
import { DatabasePool } from "./postgres/database-pool.ts";
import { SharedDatabase } from "./postgres/shared-database.ts";
import { ProcessPool } from "./processes/process-pool.ts";
import { rehearse } from "./rehearsal.ts";
import type { Supplies } from "./step-session.ts";

export const DEFAULT_SEED = 1;
const MAX_STEPS_AT_ONCE = 4;

export interface GraderOptions {
  /** A Postgres server to use in place of PGlite. */
  databaseUrl?: string;
  /** Waits for a debugger, and turns the time limits off. */
  inspect?: boolean;
}

export interface GradeRequest {
  steps: Step[];
  module: LearnerModule;
  seed?: number;
  strict?: boolean;
  isolated?: boolean;
  /** The ids of earlier steps that the reference stands in for, started or not. */
  standIns?: string[];
  /** Run only the checks with this id. They decide, stretch or not. */
  check?: string;
  /** For a step that is listed here, run only the checks of these stages. They decide. */
  stages?: Map<Step, number[]>;
  /** Run this stage's checks before the others. The report's order stays the same. */
  firstStage?: number;
  /** Stop a step at its first failure, and skip the search for a cause in earlier steps. */
  bail?: boolean;
  /**
   * The code can reach no file outside its module and its scratch folder, and start no program.
   * If it tampers with the grader, the grading rejects with a `Tampering`.
   */
  confined?: boolean;
  /** In place of each step's own, for a test that would otherwise wait that out. */
  checkLimitMs?: number;
  /** How many steps run at once. */
  jobs?: number;
  signal?: AbortSignal;
  /** Called when a check has run. */
  onCheck?(step: Step, check: CheckInfo): void;
  /** Given a stage's checks as soon as they have run, before any cause in an earlier step is sought. */
  onStage?(stage: number, checks: CheckReport[]): void;
  /** Called in course order. */
  onStep?(report: StepReport): void;
  /** Given the traces and requests of each check that fails. */
  onRecording?(step: Step, checkId: string, recording: Recording): void;
  /** Told of each file that a step's verdict rests on, as it is used. */
  onFile?: OnFile;
}

/** Grades modules, any number of them and several at once. Close it when done. */
export class Grader {
  readonly processes: ProcessPool;
  readonly databases: DatabasePool;
  readonly #catalogue: Catalogue;

  private constructor(
    buildDir: string,
    /** Changes whenever the workbook's own code or packages do, or the checks of an instructor's lab. */
    readonly buildKey: string,
    readonly options: GraderOptions,
  ) {
    this.processes = new ProcessPool(buildDir);
    this.databases = new DatabasePool(buildDir, options.databaseUrl);
    this.#catalogue = readCatalogue(buildDir);
  }

  static async open(options: GraderOptions = {}): Promise<Grader> {
    const { dir, key } = await ensureBuild();
    const labKeys = [...currentCourse().ownLabs.values()].map(({ code }) => digestOf(code));
    const grader = new Grader(dir, [key, ...labKeys].join("-"), options);
    // A server that cannot be reached is a wrong call, and should be heard of before any verdict.
    if (options.databaseUrl) grader.databases.giveBack(await grader.databases.take());
    return grader;
  }

  checksOf(step: Step): CheckInfo[] {
    return currentCourse().ownLabs.get(step.id)?.checks ?? this.#catalogue.checks[step.id] ?? [];
  }

  async grade(request: GradeRequest): Promise<Report> {
    const { module, seed = DEFAULT_SEED, strict = false, isolated = false, signal } = request;
    const database = new SharedDatabase(this.databases);
    const processOptions = { inspect: this.options.inspect };
    const { checkLimitMs } = request;
    const usual = { processes: this.processes, processOptions, database, signal, checkLimitMs };
    const supplies = request.confined ? confine(usual, module) : usual;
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
      await database.close();
    }
    if (request.confined) supplies.signal?.throwIfAborted();
    const passed = steps.length > 0 && steps.every(({ status }) => status === "passed");
    const about = { workbook: manifest.version, module: module.name, seed, strict, isolated };
    return { version: REPORT_VERSION, ...about, passed, steps };
  }

  /** Gets a process ready for the next time that a step is graded. With none, it only loads. */
  warmUp(step?: Step): void {
    // With Postgres, loading is a small part of the cost, and a rehearsal would need a database.
    const isWorthRehearsing = step && !step.usesPostgres && !currentCourse().ownLabs.has(step.id);
    this.processes.startSpare(async (spare, isStillSpare) => {
      if (isWorthRehearsing) await rehearse(spare, step, this.checksOf(step), isStillSpare);
    });
  }

  async close(): Promise<void> {
    await this.processes.close();
    await this.databases.close();
  }

  /** Queues the steps, and gives their reports in course order. */
  #start(request: GradeRequest & { seed: number }, supplies: Supplies): Promise<StepReport>[] {
    // One more than the cores, because a step with Postgres spends part of its time waiting.
    const usual = Math.min(availableParallelism() + 1, MAX_STEPS_AT_ONCE);
    const jobs = request.jobs ?? (this.options.inspect ? 1 : usual);
    const limit = pLimit(jobs);
    const plan = this.#plan(request);
    const steps = [...plan.keys()];
    // The steps with Postgres take longest, so they must not be the last to start.
    const slow = steps.filter(({ usesPostgres }) => usesPostgres && jobs > 1);
    const reports = new Map<Step, Promise<StepReport>>();
    for (const step of new Set([...slow, ...steps])) {
      reports.set(step, limit(gradeStep, step, plan.get(step) ?? [], request, supplies));
    }
    return steps.flatMap((step) => reports.get(step) ?? []);
  }

  #plan({ steps, stages, check }: GradeRequest): Map<Step, CheckInfo[]> {
    const all = steps.map((step) => {
      const isWanted = (one: CheckInfo): boolean =>
        stages?.get(step)?.includes(stageOf(one) ?? 0) ?? true;
      return [step, this.checksOf(step).filter(isWanted)] as const;
    });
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
  options: GraderOptions,
  work: (grader: Grader) => Promise<Result>,
): Promise<Result> {
  const grader = await Grader.open(options);
  try {
    return await work(grader);
  } finally {
    await grader.close();
  }
}
