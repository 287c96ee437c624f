import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import type { Problem } from "../../course/learner-error.ts";
import { type LastWords, readLastWords } from "../../protocol/last-words.ts";
import { catchChannelFaults } from "./channel-faults.ts";
import { explainDeath, GARBLED } from "./endings.ts";
import type { Spawned } from "./spawn.ts";

const STDERR_KEPT_CHARS = 8_000;
const OPEN_PIPES_GRACE_MS = 1_000;

/** A process that the runner has started, and answers for until it has gone without a trace. */
export class OwnedProcess {
  /** Settles, and never rejects, once the process has gone. */
  readonly ended: Promise<void>;
  readonly child: ChildProcess;
  /** The end of what it wrote to standard error. */
  stderr = "";
  #wasGarbled = false;

  constructor(
    readonly spawned: Spawned,
    onOutput?: (stream: "stdout" | "stderr", text: string) => void,
  ) {
    this.child = spawned.child;
    for (const name of ["stdout", "stderr"] as const) {
      this.child[name]?.setEncoding("utf8").on("data", (text: string) => {
        if (name === "stderr") this.stderr = (this.stderr + text).slice(-STDERR_KEPT_CHARS);
        onOutput?.(name, text);
      });
    }
    this.ended = this.#whenEnded();
    catchChannelFaults(this.child, { isCapped: Boolean(spawned.options.readable) });
    this.child.once("garbled", () => {
      this.#wasGarbled = true;
      if (this.isAlive) this.#killGroup();
    });
  }

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Set once the process has ended by itself, and not by a crash. */
  get exitCode(): number | undefined {
    const { exitCode } = this.child;
    return exitCode !== null && this.lastWords()?.state === "exited" ? exitCode : undefined;
  }

  lastWords(): LastWords | undefined {
    return readLastWords(this.spawned.scratchDir, this.child.pid ?? 0);
  }

  /** Why it has ended. `work` names what it was doing: "The check". */
  death(work: string): Problem {
    if (this.#wasGarbled) return GARBLED;
    const { exitCode, signalCode } = this.child;
    return explainDeath(work, {
      exitCode,
      signalCode,
      stderr: this.stderr,
      words: this.lastWords(),
    });
  }

  /** Ends the process and all that it started, and removes a scratch folder of its own. */
  async stop(): Promise<void> {
    if (this.isAlive) this.#killGroup();
    await this.ended;
    const { scratchDir, options } = this.spawned;
    if (!options.scratchDir) rmSync(scratchDir, { recursive: true, force: true, maxRetries: 10 });
  }

  #killGroup(): void {
    try {
      if (this.child.pid) process.kill(-this.child.pid, "SIGKILL");
    } catch {
      // Gone already, or Windows, which has no groups but ends a process's children with it.
      this.child.kill("SIGKILL");
    }
  }

  async #whenEnded(): Promise<void> {
    const { child } = this;
    const closed = new Promise((resolve) => child.once("close", resolve));
    await once(child, "exit").catch((error) => {
      this.stderr += String(error);
    });
    this.#killGroup();
    // A process that left the group may hold the pipes open, and must not hold us.
    const timer = setTimeout(() => {
      for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
    }, OPEN_PIPES_GRACE_MS);
    await closed;
    clearTimeout(timer);
  }
}
