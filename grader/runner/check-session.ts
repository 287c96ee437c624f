import type { Step } from "../course/course.ts";
import type { Problem } from "../course/learner-error.ts";
import type { CheckOutcome, CheckRequest } from "../protocol/checks.ts";
import { HangRecord, type Loads } from "./hang-record.ts";
import { OutputLog } from "./output-log.ts";
import type { ProcessRelay } from "./process-relay.ts";
import type { Resources } from "./resources.ts";
import type { DatabaseTurn, SharedDatabase } from "./shared-database.ts";
import type { StepProcess } from "./step-process.ts";
import { superviseCheck } from "./supervise-check.ts";

export type CheckOrder = Omit<CheckRequest, "unusable">;

export interface CheckRun extends CheckOutcome {
  output: string;
  durationMs: number;
}

/** What the steps of one grading have in common. */
export interface Supplies {
  resources: Resources;
  relay: ProcessRelay;
  database: SharedDatabase;
  signal?: AbortSignal;
  /** Whether a core is free for a second process to share a step's checks. */
  hasCoreToSpare: boolean;
}

interface Attempt extends Pick<CheckRun, "output" | "durationMs"> {
  ending: CheckOutcome | Problem;
  loads: Loads;
  hasNodeCrashed: boolean;
}

/** Runs checks of one step in turn, in one process. It replaces a process that hangs or dies. */
export class CheckSession {
  readonly #hangs = new HangRecord();
  #process?: StepProcess;
  #isHandedOn: boolean;
  #hasAllPassed = true;

  constructor(
    private readonly step: Step,
    private readonly supplies: Supplies,
  ) {
    this.#process = supplies.relay.take(step);
    this.#isHandedOn = this.#process !== undefined;
  }

  async run(order: CheckOrder, { isSecondTry = false } = {}): Promise<CheckRun> {
    const wasHandedOn = this.#isHandedOn;
    const { ending, loads, hasNodeCrashed, ...measured } = await this.#attempt(order);
    const status = "status" in ending ? ending.status : ending.kind;
    // What an earlier step has left behind must fail nobody. An overrun is too slow to try twice.
    const mayBeLeftover = wasHandedOn && status !== "passed" && status !== "timeout";
    if (mayBeLeftover || (hasNodeCrashed && !isSecondTry)) {
      await this.#dropProcess();
      return this.run(order, { isSecondTry: true });
    }

    const outcome = "status" in ending ? ending : this.#hangs.lost(ending, loads);
    if (outcome.graderFault) throw new Error(outcome.graderFault);
    this.#hangs.note(outcome, loads);
    this.#hasAllPassed &&= status === "passed";
    return { ...outcome, ...measured };
  }

  async close(): Promise<void> {
    const { resources, relay, signal } = this.supplies;
    if (!this.#process) return;
    if (signal?.aborted) resources.discardProcess(this.#process);
    else if (this.#hasAllPassed) await relay.offer(this.#process, this.step);
    else resources.returnProcess(this.#process);
  }

  async #attempt(order: CheckOrder): Promise<Attempt> {
    const { resources, database, signal } = this.supplies;
    const child = await this.#readyProcess();
    const started = performance.now();
    const loads: Loads = { files: [] };
    let turn: DatabaseTurn | undefined;
    let mayBeStuck = false;
    child.output = new OutputLog();
    try {
      const ending = await superviseCheck(
        child,
        { ...order, unusable: this.#hangs.unusable },
        {
          loads,
          signal,
          hasTimeLimit: !resources.options.inspect,
          emptyDatabase() {
            turn ??= database.takeTurn();
            return turn.address;
          },
        },
      );
      const durationMs = Math.round(performance.now() - started);
      if (!("status" in ending)) {
        mayBeStuck = ending.kind === "timeout";
        await this.#dropProcess();
      }
      return {
        ending,
        loads,
        hasNodeCrashed: child.hasNodeCrashed,
        durationMs,
        output: String(child.output),
      };
    } finally {
      await turn?.end({ mayBeStuck });
    }
  }

  async #readyProcess(): Promise<StepProcess> {
    const { resources, signal } = this.supplies;
    signal?.throwIfAborted();
    if (!this.#process?.isAlive) await this.#dropProcess();
    this.#process ??= resources.takeProcess();
    await this.#process.ready;
    signal?.throwIfAborted();
    return this.#process;
  }

  async #dropProcess(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    this.#isHandedOn = false;
    if (child) await this.supplies.resources.stopProcess(child);
  }
}
