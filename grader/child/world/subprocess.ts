import type { SupportDb } from "../../../fixtures/acme/support-types.ts";
import { LearnerError, type Problem } from "../../course/learner-error.ts";
import type { ScriptResult } from "../../kit/world.ts";
import { connect, type Peer } from "../../protocol/channel.ts";
import type { Interference, ProcessEnding, RunnerApi } from "../../protocol/checks.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { FileWatcher, ModuleSource } from "../../protocol/modules.ts";
import type { SecondProcess, Task } from "../../toolbox/acme/task.ts";
import { notCounting } from "../limits/watchdog.ts";
import { fetchModule } from "../loader/module-source.ts";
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

export interface HostApi extends SupportDb, ModuleSource, FileWatcher {
  ready(): void;
  fetch(
    url: string,
    request: PlainMessage & { method: string },
  ): Promise<PlainMessage & { status: number }>;
  databaseAddress(): Promise<DatabaseAddress>;
  toolThrew(name: string, problem: Problem): void;
  refused(address: string): void;
  crashed(problem: Problem): void;
  interfered(interference: Interference): void;
}

const KEPT_OUTPUT_CHARS = 1_000_000;

/** Thrown by `run` when the check itself killed the process. */
class ProcessKilled extends Error {}

/** A second real process that runs the learner's code against one world. The runner starts it. */
export class Subprocess implements SecondProcess {
  static readonly #byId = new Map<number, Subprocess>();
  static #runner: Peer<RunnerApi>;
  static #spare?: Subprocess;
  static #started = 0;

  readonly #id = ++Subprocess.#started;
  readonly #peer: Peer<SubprocessApi>;
  readonly #ready: Promise<void>;
  readonly #output = { stdout: "", stderr: "" };
  #ended!: Promise<ProcessEnding>;
  #world!: ChildWorld;
  #crash?: Problem;
  #wasKilled = false;
  receive: (message: unknown) => void = () => {};

  static useRunner(runner: Peer<RunnerApi>): void {
    Subprocess.#runner = runner;
  }

  static byId(id: number): Subprocess | undefined {
    return Subprocess.#byId.get(id);
  }

  static take(): Subprocess {
    const taken = Subprocess.#spare ?? new Subprocess();
    Subprocess.#spare = undefined;
    return taken;
  }

  /** If the checks so far have needed one. */
  static startSpare(): void {
    if (Subprocess.#started > 0) Subprocess.#spare ??= new Subprocess();
  }

  private constructor() {
    const runner = Subprocess.#runner;
    Subprocess.#byId.set(this.#id, this);
    let ready = (): void => {};
    this.#ready = new Promise((resolve) => {
      ready = resolve;
    });
    this.#peer = connect<SubprocessApi>(this.#hostApi(ready), {
      post: (message) => runner.sendToSecond.asEvent(this.#id, message),
      on: (listener) => {
        this.receive = listener;
      },
    });
    void runner.startSecond.asEvent(this.#id);
  }

  async enter(world: ChildWorld): Promise<void> {
    this.#world = world;
    this.#ended = Subprocess.#runner
      .secondEnded(this.#id)
      .finally(() => Subprocess.#byId.delete(this.#id));
    await this.#whileAlive(this.#ready.then(() => this.#peer.enter(world.view, world.docsStoreId)));
  }

  async run<Input, Result>(task: Task<Input, Result>, input: Input): Promise<Result> {
    const { result, problem } = await this.#whileAlive(this.#peer.runTask(task.name, input));
    if (problem) throw toError(problem);
    return result as Result;
  }

  /** Runs a file as a script, until its process ends. */
  async runScript(path: string): Promise<ScriptResult> {
    void this.#peer.startScript(path);
    const { exitCode, problem: death } = await notCounting(this.#ended);
    if (!this.#crash && exitCode !== undefined) return { ...this.#output, exitCode };
    const { text, at = { file: path }, ...rest } = this.#crash ?? death;
    throw toError({ ...rest, text: text.replace(/^The check/, "The script"), at });
  }

  /** SIGKILL: the process gets no chance to tidy up. */
  async kill(): Promise<void> {
    this.#wasKilled = true;
    void Subprocess.#runner.killSecond.asEvent(this.#id);
    await this.#ended;
  }

  print(stream: "stdout" | "stderr", text: string): void {
    if (this.#output[stream].length < KEPT_OUTPUT_CHARS) this.#output[stream] += text;
    process[stream].write(text);
  }

  /** The other process keeps its own time. */
  #whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    const death = this.#ended.then(({ problem }) => {
      throw this.#wasKilled && !this.#crash ? new ProcessKilled() : toError(this.#crash ?? problem);
    });
    return notCounting(Promise.race([work, death]));
  }

  #hostApi(ready: () => void): HostApi {
    return {
      ready,
      fetchModule,
      fileUsed: Subprocess.#runner.fileUsed.asEvent,
      interfered: Subprocess.#runner.interfered.asEvent,
      refused: (address) => void this.#world.blockedUrls.push(address),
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
