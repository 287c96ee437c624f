import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Problem } from "../../course/learner-error.ts";
import { connectToChild, type Peer } from "../../protocol/channel.ts";
import type { RunnerApi, StepProcessApi } from "../../protocol/checks.ts";
import type { ModuleRequest } from "../../protocol/modules.ts";
import { explainOverrun, FLOOD, MAX_OUTPUT_CHARS } from "./endings.ts";
import { OutputLog } from "./output-log.ts";
import { OwnedProcess } from "./owned-process.ts";
import { RunningTime } from "./running-time.ts";
import { SecondProcesses } from "./second-processes.ts";
import type { Spawned } from "./spawn.ts";

const START_LIMIT_MS = 120_000;
/** A process stops itself at its limit. If it does not, or is starved, it gets this many times that. */
const MOST_STRETCH = 20;
/** Others' marks wait for a confined process, so it gets less, and only once. */
const MOST_STRETCH_CONFINED = 8;

interface Host extends Partial<RunnerApi> {
  /** Throws if the process may not have the file that it asks for. */
  vet?(request: ModuleRequest): void;
}

export interface Supervision {
  /** What the process is doing, to begin a sentence with: "The check". */
  work: string;
  limitMs?: number;
  signal?: AbortSignal;
  /** Answers the process's own calls meanwhile. */
  host?: Host;
  onOutput?(text: string): void;
}

/** Which files the work has asked for. */
export interface Loads {
  files: string[];
  unfinished?: string;
}

/** After a `problem` the process is of no more use. */
export type Supervised<Outcome> = ({ outcome: Outcome } | { problem: Problem }) & {
  output: string;
  loads: Loads;
  /** The runner was suspended meanwhile, so the process may have waited for it. */
  wasSuspended: boolean;
};

/** The process that holds a learner's code, as the runner sees it. */
export class StepProcess {
  ready: Promise<void>;
  readonly peer: Peer<StepProcessApi>;
  readonly process: OwnedProcess;

  readonly #seconds: SecondProcesses;
  readonly #marker = `\0${randomUUID()}\0`;
  readonly #events = new EventEmitter();
  readonly #held = { stdout: "", stderr: "" };
  #host: Host = {};
  #output = new OutputLog();

  constructor(spawned: Spawned) {
    this.process = new OwnedProcess(spawned, (stream, text) => this.#read(stream, text));
    this.#seconds = new SecondProcesses(spawned, () => this.peer);
    const api: Partial<RunnerApi> = {
      ...this.#seconds.api,
      ready: () => void this.#events.emit("ready"),
      fetchModule: async (request) => {
        this.#host.vet?.(request);
        return (await import("../modules/fetch-module.ts")).fetchModule(request, api as RunnerApi);
      },
      fileUsed: (path, digest) => this.#host.fileUsed?.(path, digest),
    };
    const withHost = new Proxy(api, {
      get: (own, name: keyof RunnerApi) => own[name] ?? this.#host[name],
    });
    this.peer = connectToChild<StepProcessApi>(spawned.child, withHost);
    spawned.child.once("garbled", () =>
      this.#host.interfered?.({ text: "writes to the grader's own channel", isProof: true }),
    );
    this.ready = this.#whenReady();
    // A spare process may be stopped before anyone has waited for it.
    this.ready.catch(() => {});
  }

  /** Has the process do one piece of work, and sees that it ends one way or another. */
  async supervise<Outcome>(
    call: (peer: Peer<StepProcessApi>) => Promise<Outcome>,
    { work, limitMs = Infinity, signal, host, onOutput }: Supervision,
  ): Promise<Supervised<Outcome>> {
    const loads: Loads = { files: [] };
    const loading = (path: string, isDone: boolean): void => {
      loads.files.push(path);
      loads.unfinished = isDone ? undefined : path;
    };
    this.#host = { ...host, loading };
    this.#output = new OutputLog(onOutput);

    const lose = (problem: Problem): boolean => this.#events.emit("lost", problem);
    const mostMs = limitMs * (host?.interfered ? MOST_STRETCH_CONFINED : MOST_STRETCH);
    const time = new RunningTime(mostMs, () => {
      const text = `stalls the grader: a check ran for ${mostMs / 1000} s, and its time limit did not stop it`;
      const file = loads.files.at(-1);
      host?.interfered?.({ text, at: file ? { file } : undefined, isProof: true });
      lose(explainOverrun(work, limitMs));
    });
    const abort = (): boolean => this.#events.emit("error", signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      const ending = await Promise.race([
        once(this.#events, "lost").then(([problem]) => ({
          problem: problem as Problem,
        })),
        this.process.ended.then(() => ({ problem: this.process.death(work) })),
        call(this.peer).then((outcome) => this.#flush().then(() => ({ outcome }))),
      ]);
      return { ...ending, output: String(this.#output), loads, wasSuspended: time.stop() };
    } finally {
      time.stop();
      signal?.removeEventListener("abort", abort);
      this.#events.removeAllListeners();
    }
  }

  async stop(): Promise<void> {
    this.process.child.removeAllListeners("message");
    await this.#seconds.stop();
    await this.process.stop();
  }

  /** Waits until all that the process has printed so far has been read. */
  async #flush(): Promise<void> {
    const marks = [once(this.#events, "stdout"), once(this.#events, "stderr")];
    void this.peer.flush(this.#marker);
    await Promise.race([Promise.all(marks), this.process.ended]);
  }

  async #whenReady(): Promise<void> {
    const limitMs = this.process.spawned.options.inspect ? Infinity : START_LIMIT_MS;
    const time = new RunningTime(limitMs, () => void this.stop());
    const isReady = await Promise.race([once(this.#events, "ready"), this.process.ended]);
    time.stop();
    if (!isReady) {
      throw new Error(`The process that runs the checks did not start.\n${this.process.stderr}`);
    }
  }

  #read(stream: "stdout" | "stderr", chunk: string): void {
    const parts = (this.#held[stream] + chunk).split(this.#marker);
    const joined = parts.join("");
    // The marker may be split between two chunks.
    const start = joined.lastIndexOf("\0");
    const isCut = start >= 0 && this.#marker.startsWith(joined.slice(start));
    const text = isCut ? joined.slice(0, start) : joined;
    this.#held[stream] = joined.slice(text.length);

    this.#output.add(text);
    if (stream === "stderr" && this.process.spawned.options.inspect) process.stderr.write(text);
    if (parts.length > 1) this.#events.emit(stream);
    if (this.#output.length > MAX_OUTPUT_CHARS) this.#events.emit("lost", FLOOD);
  }
}
