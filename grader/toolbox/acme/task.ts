import type pg from "pg";
import type { SupportDb } from "../../../fixtures/acme/support-types.ts";
import type { Load } from "../../kit/world.ts";

/** What a task can reach, in whichever process it runs. A World is one too. */
export interface Site {
  /** One export of a step: `load(guardrailStep, "supportScopeGuardrail")`. */
  load: Load;
  readonly db: SupportDb;
  /** The check's database. It starts empty, and all of the check's processes share it. */
  postgres(): Promise<pg.Pool>;
}

export interface Task<Input, Result> {
  name: string;
  run(site: Site, input: Input): Promise<Result>;
}

/** A second real process that runs the learner's code against the check's world. */
export interface SecondProcess {
  /** Rejects if the process is killed meanwhile. */
  run<Input, Result>(task: Task<Input, Result>, input: Input): Promise<Result>;
  /** SIGKILL: the process gets no chance to tidy up. */
  kill(): Promise<void>;
}

const tasks = new Map<string, Task<unknown, unknown>>();

/**
 * Work for another process. Define it at the top level of a checks file, or of a file that it
 * imports: the other process loads the same file, and finds the task by name. Input and result
 * must be plain data.
 */
export function defineTask<Input, Result>(
  name: string,
  run: Task<Input, Result>["run"],
): Task<Input, Result> {
  if (tasks.has(name)) throw new Error(`Two tasks are named ${name}.`);
  const task = { name, run };
  tasks.set(name, task);
  return task;
}

export function findTask(name: string): Task<unknown, unknown>["run"] {
  const task = tasks.get(name);
  if (!task) throw new Error(`No task is named ${name}.`);
  return task.run;
}
