import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { rmSync } from "node:fs";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Problem } from "../course/learner-error.ts";
import { connectToChild, type Peer } from "../protocol/channel.ts";
import type { RunnerApi, StepProcessApi } from "../protocol/checks.ts";
import { type LastWords, readLastWords } from "../protocol/last-words.ts";
import { explainDeath, MAX_OUTPUT_BYTES } from "../protocol/process-endings.ts";
import { OutputLog } from "./output-log.ts";
import type { Spawned } from "./spawn-step.ts";

const START_LIMIT_MS = 120_000;
const ANSWER_LIMIT_MS = 1_000;
const STDERR_KEPT_CHARS = 8_000;
const CRASH_SIGNALS = ["SIGSEGV", "SIGBUS", "SIGILL"];

export type ProcessListener = Pick<RunnerApi, "loading" | "emptyDatabase"> &
  Partial<Omit<RunnerApi, "ready" | "compile">> & { flooded(): void };

/** The process that holds a learner's code, as the runner sees it. */
export class StepProcess {
  readonly peer: Peer<StepProcessApi>;
  /** Settles, and never rejects, once the process has gone. */
  readonly ended: Promise<void>;
  ready: Promise<void>;
  listener?: ProcessListener;
  output = new OutputLog();

  readonly #child: ChildProcess;
  readonly #scratchDir: string;
  readonly #marker = `\0${randomUUID()}\0`;
  readonly #events = new EventEmitter();
  #stderrTail = "";

  constructor({ child, scratchDir, inspect }: Spawned) {
    this.#child = child;
    this.#scratchDir = scratchDir;
    if (inspect)
      this.#child.stderr?.on("data", (text) =>
        process.stderr.write(String(text).replaceAll(this.#marker, "")),
      );
    this.#read(this.#child.stdout, "stdout");
    this.#read(this.#child.stderr, "stderr");
    this.ended = this.#whenEnded();

    const api: RunnerApi = {
      ready: () => void this.#events.emit("ready"),
      compile: async (file) => (await import("./compile-source.ts")).compileSource(file),
      loading: (path, isDone) => this.listener?.loading(path, isDone),
      restartClock: () => this.listener?.restartClock?.(),
      emptyDatabase: () =>
        this.listener?.emptyDatabase() ?? Promise.reject(new Error("No check is running.")),
      refundWritten: (record) => this.listener?.refundWritten?.(record),
      sendLive: (request) =>
        this.listener?.sendLive?.(request) ?? Promise.reject(new Error("This run is not live.")),
    };
    this.peer = connectToChild<StepProcessApi>(this.#child, api);
    this.ready = this.#whenReady(inspect ? undefined : AbortSignal.timeout(START_LIMIT_MS));
    // A spare process may be stopped before anyone has waited for it.
    this.ready.catch(() => {});
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get isAlive(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** By a fault in Node itself, which JavaScript is seldom to blame for. */
  get hasNodeCrashed(): boolean {
    return CRASH_SIGNALS.includes(this.#child.signalCode ?? "");
  }

  /** Makes `ready` wait for some work of ours in the process as well. */
  delayReady(work: () => Promise<void>): void {
    this.ready = this.ready.then(() => Promise.race([work(), this.ended]));
    this.ready.catch(() => {});
  }

  get exitCode(): number | undefined {
    return this.#child.exitCode ?? undefined;
  }

  /** Waits until all that the process has printed so far is in `output`. */
  async flush(): Promise<void> {
    const marks = [once(this.#events, "stdout"), once(this.#events, "stderr")];
    void this.peer.flush(this.#marker);
    await Promise.race([Promise.all(marks), this.ended]);
  }

  /** Whether the learner's code has left nothing behind that could be seen. */
  async isAsFound(): Promise<boolean> {
    const silence = sleep(ANSWER_LIMIT_MS, false, { ref: false });
    return Boolean(await Promise.race([this.peer.isAsFound(), this.ended, silence]));
  }

  lastWords(): LastWords | undefined {
    return readLastWords(this.#scratchDir, this.#child.pid ?? 0);
  }

  /** Why it ended by itself. */
  death(): Problem {
    const { exitCode, signalCode } = this.#child;
    return explainDeath({ exitCode, signalCode, output: this.#stderrTail }, this.lastWords());
  }

  /** Ends the process and all that it started, and removes its scratch folder. */
  async stop(): Promise<void> {
    this.#killGroup();
    await this.ended;
    rmSync(this.#scratchDir, { recursive: true, force: true, maxRetries: 10 });
  }

  #killGroup(): void {
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, "SIGKILL");
    } catch {
      // Gone already, or Windows, which has no groups but ends a process's children with it.
      this.#child.kill("SIGKILL");
    }
  }

  async #whenEnded(): Promise<void> {
    const closed = new Promise((resolve) => this.#child.once("close", resolve));
    await once(this.#child, "exit").catch((error) => this.output.add(String(error)));
    this.#killGroup();
    // A process that left the group may hold the pipes open, and must not hold us.
    const timer = setTimeout(
      () => [this.#child.stdout, this.#child.stderr].map((pipe) => pipe?.destroy()),
      1_000,
    );
    await closed;
    clearTimeout(timer);
  }

  async #whenReady(signal: AbortSignal | undefined): Promise<void> {
    const started = once(this.#events, "ready", { signal }).then(
      () => true,
      () => false,
    );
    if (!(await Promise.race([started, this.ended]))) {
      throw new Error(`The process that runs the checks did not start.\n${this.output}`);
    }
  }

  #read(stream: Readable | null, name: "stdout" | "stderr"): void {
    let held = "";
    stream?.setEncoding("utf8").on("data", (chunk: string) => {
      const parts = (held + chunk).split(this.#marker);
      const text = parts.join("");
      // The marker may be split between two chunks.
      const start = text.lastIndexOf("\0");
      held = start >= 0 && this.#marker.startsWith(text.slice(start)) ? text.slice(start) : "";
      this.output.add(text.slice(0, text.length - held.length));
      if (name === "stderr") this.#stderrTail = (this.#stderrTail + text).slice(-STDERR_KEPT_CHARS);
      if (parts.length > 1) this.#events.emit(name);
      if (this.output.length > MAX_OUTPUT_BYTES) this.listener?.flooded();
    });
  }
}
