import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { SupportDb } from "../../../fixtures/acme/support-types.ts";
import { LearnerError, type Problem } from "../../course/learner-error.ts";
import type { SecondProcess, Task } from "../../kit/task.ts";
import type { ScriptResult } from "../../kit/world.ts";
import { connectToChild, type Peer } from "../../protocol/channel.ts";
import type { Compiler } from "../../protocol/compiler.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import { readLastWords } from "../../protocol/last-words.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import { explainDeath, explainOverrun, MAX_OUTPUT_BYTES } from "../../protocol/process-endings.ts";
import { startTimeLimit } from "../../protocol/time-limit.ts";
import { currentCompiler } from "../loader/compile-file.ts";
import type { ChildWorld } from "./world.ts";

interface PlainMessage {
  headers: [string, string][];
  body: ArrayBuffer | null;
}

export interface SubprocessApi {
  enter(view: ModuleView, docsStoreId: string): void;
  runTask(name: string, input: unknown): Promise<{ result?: unknown; problem?: Problem }>;
  startScript(path: string): void;
}

export interface HostApi extends SupportDb, Compiler {
  ready(): void;
  fetch(
    url: string,
    request: PlainMessage & { method: string },
  ): Promise<PlainMessage & { status: number }>;
  databaseAddress(): Promise<DatabaseAddress>;
  toolThrew(name: string, problem: Problem): void;
  crashed(problem: Problem): void;
}

/** Shorter than a check's own limit, so that the script and not the check gets the blame. */
const SCRIPT_LIMIT_MS = 12_000;
const KEPT_OUTPUT_CHARS = 1_000_000;

// Taken before any learner's code can change them.
const launcher = process.argv[1] ?? "";
const scratchDir = process.cwd();
const environment = { ...process.env };

/** Thrown by `run` when the check itself killed the process. */
export class ProcessKilled extends Error {}

/** A second real process that runs the learner's code against one world. */
export class Subprocess implements SecondProcess {
  static #spare?: Subprocess;
  static #wasNeeded = false;

  readonly #child: ChildProcess;
  readonly #peer: Peer<SubprocessApi>;
  readonly #ready: Promise<void>;
  readonly #closed: Promise<unknown>;
  readonly #output = { stdout: "", stderr: "", bytes: 0 };
  #world!: ChildWorld;
  #crash?: Problem;
  #wasKilled = false;

  static take(): Subprocess {
    const taken = Subprocess.#spare ?? new Subprocess();
    Subprocess.#spare = undefined;
    Subprocess.#wasNeeded = true;
    return taken;
  }

  static startSpare(): void {
    if (Subprocess.#wasNeeded) Subprocess.#spare ??= new Subprocess();
  }

  private constructor() {
    this.#child = fork(launcher, ["subprocess"], {
      cwd: scratchDir,
      env: environment,
      execArgv: process.execArgv.map((flag) => flag.replace(/^--inspect.*/, "--inspect=0")),
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    this.#closed = once(this.#child, "close");
    let ready = (): void => {};
    this.#ready = new Promise((resolve) => {
      ready = resolve;
    });
    this.#peer = connectToChild<SubprocessApi>(this.#child, this.#hostApi(ready));
    this.#relay("stdout");
    this.#relay("stderr");
  }

  async enter(world: ChildWorld): Promise<void> {
    this.#world = world;
    await this.#whileAlive(this.#ready);
    await this.#peer.enter(world.view, world.docsStoreId);
  }

  async run<Input, Result>(task: Task<Input, Result>, input: Input): Promise<Result> {
    const { result, problem } = await this.#whileAlive(this.#peer.runTask(task.name, input));
    if (problem) throw toError(problem);
    return result as Result;
  }

  /** Runs a file as a script, until its process ends. */
  async runScript(path: string): Promise<ScriptResult> {
    const overrun = (): void => {
      const words = readLastWords(scratchDir, this.#child.pid ?? 0);
      this.#crash = explainOverrun("The script", SCRIPT_LIMIT_MS, words);
      void this.kill();
    };
    const stopClock = process.env.WORKBOOK_INSPECT
      ? undefined
      : startTimeLimit(this.#child.pid, SCRIPT_LIMIT_MS, overrun);
    void this.#peer.startScript(path);
    await this.#closed;
    stopClock?.();

    const { exitCode } = this.#child;
    if (this.#crash || exitCode === null) {
      const problem = this.#crash ?? this.#death();
      throw toError({ ...problem, at: problem.at ?? { file: path } });
    }
    return { stdout: this.#output.stdout, stderr: this.#output.stderr, exitCode };
  }

  /** SIGKILL: the process gets no chance to tidy up. */
  async kill(): Promise<void> {
    this.#wasKilled = true;
    this.#child.kill("SIGKILL");
    await this.#closed;
  }

  #whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    const death = this.#closed.then(() => {
      throw this.#wasKilled && !this.#crash
        ? new ProcessKilled()
        : toError(this.#crash ?? this.#death());
    });
    return Promise.race([work, death]);
  }

  #death(): Problem {
    const { exitCode, signalCode, pid = 0 } = this.#child;
    return explainDeath(
      { exitCode, signalCode, output: this.#output.stderr },
      readLastWords(scratchDir, pid),
    );
  }

  #relay(name: "stdout" | "stderr"): void {
    this.#child[name]?.setEncoding("utf8").on("data", (text: string) => {
      this.#output.bytes += text.length;
      if (this.#output.bytes > 2 * MAX_OUTPUT_BYTES) return;
      if (this.#output[name].length < KEPT_OUTPUT_CHARS) this.#output[name] += text;
      process[name].write(text);
    });
  }

  #hostApi(ready: () => void): HostApi {
    return {
      ready,
      compile: (file) => currentCompiler().compile(file),
      fetch: async (url, init) => {
        const response = await this.#world.answer(new Request(url, init));
        const body = response.body ? await response.arrayBuffer() : null;
        return { status: response.status, headers: [...response.headers], body };
      },
      listInvoices: (customerId, limit) => this.#world.db.listInvoices(customerId, limit),
      findInvoice: (customerId, invoiceId) => this.#world.db.findInvoice(customerId, invoiceId),
      createRefundRequest: (request) => this.#world.db.createRefundRequest(request),
      databaseAddress: () => this.#world.databaseAddress(),
      toolThrew: (name, problem) => this.#world.noteToolError(name, problem),
      crashed: (problem) => {
        this.#crash ??= problem;
      },
    };
  }
}

function toError(problem: Problem): LearnerError {
  const isRaw = !problem.kind && /^\w+: /.test(problem.text);
  return new LearnerError(isRaw ? `It threw ${problem.text}` : problem.text, problem);
}
