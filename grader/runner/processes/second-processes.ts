import type { Serializable } from "node:child_process";
import type { Peer } from "../../protocol/channel.ts";
import type { ProcessEnding, SecondProcessHost, StepProcessApi } from "../../protocol/checks.ts";
import { FLOOD, MAX_OUTPUT_CHARS } from "./endings.ts";
import { OwnedProcess } from "./owned-process.ts";
import { type Spawned, spawnChild } from "./spawn.ts";

/** A check needs two or three at once. */
const MAX_AT_ONCE = 8;

interface Second {
  process: OwnedProcess;
  printed: number;
}

/** The processes that one step's checks have asked for: for a script, or to kill and restart. */
export class SecondProcesses {
  readonly #all = new Map<number, Second>();

  readonly api: SecondProcessHost = {
    startSecond: (id) => this.#start(id),
    sendToSecond: (id, message) =>
      void this.#all.get(id)?.process.child.send(message as Serializable, () => {}),
    killSecond: (id) => void this.#all.get(id)?.process.stop(),
    secondEnded: (id) => this.#whenEnded(id),
  };

  constructor(
    private readonly first: Spawned,
    private readonly peer: () => Peer<StepProcessApi>,
  ) {}

  async stop(): Promise<void> {
    await Promise.all(Array.from(this.#all.values(), ({ process }) => process.stop()));
  }

  #start(id: number): void {
    const alive = [...this.#all.values()].filter(({ process }) => process.isAlive);
    if (this.#all.has(id) || alive.length >= MAX_AT_ONCE) return;
    const { buildDir, options, scratchDir } = this.first;
    const spawned = spawnChild(buildDir, "subprocess", { ...options, scratchDir });
    const second: Second = {
      printed: 0,
      process: new OwnedProcess(spawned, (stream, text) => {
        second.printed += text.length;
        if (second.printed > MAX_OUTPUT_CHARS) void second.process.stop();
        else void this.peer().secondPrinted.asEvent(id, stream, text);
      }),
    };
    spawned.child.on("message", (message) => this.peer().secondSent.asEvent(id, message));
    this.#all.set(id, second);
  }

  async #whenEnded(id: number): Promise<ProcessEnding> {
    const second = this.#all.get(id);
    if (!second) throw new Error("A second process could not be started.");
    await second.process.ended;
    this.#all.delete(id);
    if (second.printed > MAX_OUTPUT_CHARS) return { problem: FLOOD };
    return { exitCode: second.process.exitCode, problem: second.process.death("The check") };
  }
}
