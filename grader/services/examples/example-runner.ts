import { rmSync } from "node:fs";
import { folderOf, type Step, stepsBefore } from "../../course/course.ts";
import type { Example } from "../../course/lesson/examples.ts";
import { writeFile } from "../../files.ts";
import { CHECK_LIMIT_MS, type Failure } from "../../protocol/checks.ts";
import type { ExampleRequest } from "../../protocol/examples.ts";
import type { Recording } from "../../protocol/recording.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import { DatabasePool } from "../../runner/postgres/database-pool.ts";
import { SharedDatabase } from "../../runner/postgres/shared-database.ts";
import { spawnChild } from "../../runner/processes/spawn.ts";
import { StepProcess } from "../../runner/processes/step-process.ts";
import { referenceView } from "../../runner/stand-ins.ts";
import { makeOwnTempDir } from "../../temp-dirs.ts";

export interface ExampleRun {
  printed: string;
  /** Why it did not run to its end. */
  problem?: string;
  recording?: Recording;
}

/** Runs examples one at a time, in one process. It replaces a process in which one has failed. */
export class ExampleRunner {
  readonly #root = makeOwnTempDir("examples");
  readonly #databases: DatabasePool;
  readonly #database: SharedDatabase;
  #process?: StepProcess;
  #runs = 0;

  private constructor(private readonly buildDir: string) {
    this.#databases = new DatabasePool(buildDir, undefined);
    this.#database = new SharedDatabase(this.#databases);
  }

  static async open(): Promise<ExampleRunner> {
    return new ExampleRunner((await ensureBuild()).dir);
  }

  async run(step: Step, example: Example, signal?: AbortSignal): Promise<ExampleRun> {
    const request = this.#prepare(step, example);
    this.#process ??= new StepProcess(spawnChild(this.buildDir, "step", {}));
    const child = this.#process;
    await child.ready;
    const turn = request.needsDatabase ? this.#database.takeTurn() : undefined;
    const host = turn && { emptyDatabase: () => turn.address };
    const supervision = { work: "The example", limitMs: request.limitMs, signal, host };
    let hasFailed = true;
    try {
      const ending = await child.supervise((peer) => peer.runExample(request), supervision);
      if ("problem" in ending) return { printed: ending.output, problem: ending.problem.text };
      const { printed, failure, recording, graderFault } = ending.outcome;
      if (graderFault) throw new Error(graderFault);
      hasFailed = failure !== undefined;
      return { printed, recording, problem: failure && describe(failure) };
    } finally {
      if (hasFailed) await this.#dropProcess();
      await turn?.end({ mayBeStuck: hasFailed });
    }
  }

  async close(): Promise<void> {
    await this.#dropProcess();
    await this.#databases.close();
    rmSync(this.#root, { recursive: true, force: true });
  }

  #prepare(step: Step, { program, cues }: Example): ExampleRequest {
    // The process keeps what it has compiled by path, so no path is used twice.
    const path = `${folderOf(step)}/example-${++this.#runs}.ts`;
    writeFile(this.#root, path, Buffer.from(program.content));
    const standIns = stepsBefore(step).map(({ id }) => id);
    return {
      view: { ...referenceView(step), root: this.#root, standIns },
      path,
      cues,
      needsDatabase: program.content.includes("DATABASE_URL"),
      isTest: /from "(agents-workbook\/testing\/)?vitest"/.test(program.content),
      limitMs: CHECK_LIMIT_MS,
    };
  }

  async #dropProcess(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    await child?.stop();
  }
}

/** Runs examples, and leaves no process behind however that ends. */
export async function withExamples<Result>(
  work: (runner: ExampleRunner) => Promise<Result>,
): Promise<Result> {
  const runner = await ExampleRunner.open();
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

function describe({ happened, causes = [], at }: Failure): string {
  const place = at?.line ? [`At line ${at.line} of the example.`] : [];
  return [happened, ...causes.map(({ text }) => text), ...place].join("\n");
}
