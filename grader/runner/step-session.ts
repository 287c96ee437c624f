import { stepById } from "../course/course.ts";
import { CHECK_LIMIT_MS, type CheckOutcome, type CheckRequest } from "../protocol/checks.ts";
import type { FileWatcher } from "../protocol/modules.ts";
import { HangRecord } from "./hang-record.ts";
import type { DatabaseTurn, SharedDatabase } from "./postgres/shared-database.ts";
import type { ProcessPool } from "./processes/process-pool.ts";
import type { ProcessOptions } from "./processes/spawn.ts";
import type { StepProcess, Supervised } from "./processes/step-process.ts";

/** A process that lost this much time may have seen a timer run out that would not have. */
const TOLERATED_LOSS_MS = 500;

export type CheckOrder = Omit<CheckRequest, "unusable" | "limitMs">;

export interface CheckRun extends CheckOutcome {
  output: string;
  durationMs: number;
}

/** What the steps of one grading have in common. */
export interface Supplies {
  processes: ProcessPool;
  processOptions: ProcessOptions;
  database: SharedDatabase;
  signal?: AbortSignal;
}

/** Runs the checks of one step in turn, in one process. It replaces a process that hangs or dies. */
export class StepSession {
  readonly #hangs = new HangRecord();
  #process?: StepProcess;

  constructor(
    private readonly supplies: Supplies,
    private readonly files: FileWatcher,
  ) {}

  /** A check that does not pass while the machine keeps it waiting has not had its chance. */
  async run(order: CheckOrder, { isSecondTry = false } = {}): Promise<CheckRun> {
    const child = await this.#readyProcess();
    const started = performance.now();
    const ending = await this.#attempt(child, order);
    const durationMs = Math.round(performance.now() - started);
    if ("problem" in ending) await this.#dropProcess();
    if (wasKeptWaiting(ending) && !isSecondTry) return this.run(order, { isSecondTry: true });

    const { loads, output } = ending;
    const outcome = "outcome" in ending ? ending.outcome : this.#hangs.lost(ending.problem, loads);
    if (outcome.graderFault) throw new Error(outcome.graderFault);
    this.#hangs.note(outcome, loads);
    return { ...outcome, output, durationMs };
  }

  /** No verdict waits for this. Closing the pool sees it through. */
  close(): void {
    this.#dropProcess().catch(() => {});
  }

  async #attempt(child: StepProcess, order: CheckOrder): Promise<Supervised<CheckOutcome>> {
    const { database, processOptions, signal } = this.supplies;
    const { checkLimitMs = CHECK_LIMIT_MS } = stepById(order.view.stepId);
    const limitMs = processOptions.inspect ? undefined : checkLimitMs;
    const request = { ...order, limitMs, unusable: this.#hangs.unusable };
    let turn: DatabaseTurn | undefined;
    const emptyDatabase = (): DatabaseTurn["address"] => {
      turn ??= database.takeTurn();
      return turn.address;
    };
    const host = { ...this.files, emptyDatabase };
    const supervision = { work: "The check", limitMs, signal, host };
    const ending = await child
      .supervise((peer) => peer.runCheck(request), supervision)
      .catch(async (error) => {
        await turn?.end({ mayBeStuck: true });
        throw error;
      });
    if (!turn) return ending;

    const mayBeStuck = "problem" in ending || ending.outcome.status === "timeout";
    const problem = await turn.end({ mayBeStuck });
    // A database that would not start is our fault, and not the learner's.
    const { password } = (await turn.address).settings;
    const output = password ? ending.output.replaceAll(password, "[password]") : ending.output;
    const { loads, wasSuspended } = ending;
    return problem ? { problem, loads, wasSuspended, output } : { ...ending, output };
  }

  async #readyProcess(): Promise<StepProcess> {
    const { processes, processOptions, signal } = this.supplies;
    signal?.throwIfAborted();
    if (!this.#process?.process.isAlive) await this.#dropProcess();
    this.#process ??= processes.take(processOptions);
    await this.#process.ready;
    signal?.throwIfAborted();
    return this.#process;
  }

  async #dropProcess(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (child) await this.supplies.processes.stop(child);
  }
}

/** An overrun is counted in the time that the process got, so only a suspension can excuse one. */
function wasKeptWaiting(ending: Supervised<CheckOutcome>): boolean {
  if ("problem" in ending) return ending.wasSuspended;
  const { status, lostMs = 0, failure } = ending.outcome;
  if (status === "timeout") return ending.wasSuspended;
  const mayRestOnTime = status === "failed" && !failure?.didNotLoad;
  return mayRestOnTime && (ending.wasSuspended || lostMs > TOLERATED_LOSS_MS);
}
