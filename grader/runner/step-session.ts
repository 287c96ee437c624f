import { stepById } from "../course/course.ts";
import {
  CHECK_LIMIT_MS,
  type CheckOutcome,
  type CheckRequest,
  type Interference,
} from "../protocol/checks.ts";
import type { FileWatcher, ModuleRequest } from "../protocol/modules.ts";
import { isWithinView } from "./confinement.ts";
import { HangRecord } from "./hang-record.ts";
import type { DatabaseTurn, SharedDatabase } from "./postgres/shared-database.ts";
import type { ProcessPool } from "./processes/process-pool.ts";
import type { ProcessOptions } from "./processes/spawn.ts";
import type { StepProcess, Supervised, Supervision } from "./processes/step-process.ts";

/** A process that lost this much time may have seen a timer run out that would not have. */
const TOLERATED_LOSS_MS = 500;

export interface CheckOrder extends Omit<CheckRequest, "unusable" | "limitMs"> {
  /** Its overrun never has a later check skipped, which would move a mark. */
  unmarked?: true;
}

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
  checkLimitMs?: number;
  /** Given for confined code. It ends the whole grading, through `signal`. */
  hold?(stepId: string, proof: Interference): void;
}

/** Runs the checks of one step in turn, in one process. It replaces a process that hangs or dies. */
export class StepSession {
  /** What confined code has done that is no proof in itself, such as replacing a built-in. */
  readonly interferences: Interference[] = [];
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
    if (!order.unmarked) this.#hangs.note(outcome, loads);
    return { ...outcome, output, durationMs };
  }

  /** Ends the grading of confined code. */
  hold(stepId: string, proof: Interference): void {
    this.supplies.hold?.(stepId, proof);
  }

  /** Another session, in which what the code replaces reaches the grader too. */
  unlocked(): StepSession {
    const processOptions = { ...this.supplies.processOptions, isUnlocked: true };
    return new StepSession({ ...this.supplies, processOptions }, this.files);
  }

  /** No verdict waits for this. Closing the pool sees it through. */
  close(): void {
    this.#dropProcess().catch(() => {});
  }

  async #attempt(child: StepProcess, order: CheckOrder): Promise<Supervised<CheckOutcome>> {
    const { database, processOptions, signal } = this.supplies;
    const checkLimitMs =
      this.supplies.checkLimitMs ?? stepById(order.view.stepId).checkLimitMs ?? CHECK_LIMIT_MS;
    const limitMs = processOptions.inspect ? undefined : checkLimitMs;
    const request = { ...order, limitMs, unusable: this.#hangs.unusable };
    let turn: DatabaseTurn | undefined;
    const emptyDatabase = (): DatabaseTurn["address"] => {
      turn ??= database.takeTurn();
      return turn.address;
    };
    const host = { ...this.files, ...this.#watchOver(order), emptyDatabase };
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

  #watchOver({ view }: CheckOrder): Supervision["host"] {
    const { hold } = this.supplies;
    if (!hold) return {};
    return {
      interfered: (interference) => {
        if (interference.isProof) hold(view.stepId, interference);
        else this.interferences.push(interference);
      },
      vet(request: ModuleRequest) {
        if (isWithinView(request, view)) return;
        hold(view.stepId, { text: "asks the grader for files that are not its own" });
        throw new Error("That file is no part of the module.");
      },
    };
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
