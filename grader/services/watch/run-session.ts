import { EventEmitter, on } from "node:events";
import { currentCourse, type Step } from "../../course/course.ts";
import { interruptSignal } from "../../interrupt.ts";
import type { Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { Progress } from "../progress/progress.ts";
import { TypeChecker } from "../type-check/type-checker.ts";
import type { Send, WatchEvent } from "./events.ts";
import { Runs } from "./runs.ts";
import { watchSaves } from "./saves.ts";
import { WatchSession } from "./session.ts";
import { firstUnfinished, type WatchState, type WatchView } from "./state.ts";

export interface WatchOptions {
  module: LearnerModule;
  /** Where to open. Without it, at the first unfinished step. */
  step?: Step;
  stage?: number;
  poll: boolean;
}

/** The session behind both `watch` and the browser. A view sends it events, and draws its state. */
export interface RunningSession {
  state: WatchState;
  send: Send;
  types: TypeChecker;
  /** Takes the events in turn, and draws after each, until a "quit" or a signal. */
  showIn(view: WatchView): Promise<void>;
  close(): Promise<void>;
}

/** It grades nothing until a step is opened or saved. */
export async function startSession(grader: Grader, options: WatchOptions): Promise<RunningSession> {
  const { module, poll } = options;
  const progress = new Progress(module, grader);
  const standings = await progress.standings();
  const step = options.step ?? firstUnfinished(standings) ?? (currentCourse().main.at(-1) as Step);
  const state: WatchState = {
    module,
    standings,
    step,
    stage: 1,
    offersStart: false,
    pane: "checks",
    scroll: 0,
  };

  const queue = new EventEmitter();
  const events = on(queue, "event") as AsyncIterable<[WatchEvent]>;
  const send: Send = (event) => void queue.emit("event", event);
  interruptSignal().addEventListener("abort", () => send({ type: "quit" }));
  const runs = new Runs(grader, progress, send);
  const types = new TypeChecker(module.root);
  const stopWatching = await watchSaves(module.root, poll, send);
  return {
    state,
    send,
    types,
    async showIn(view) {
      const session = new WatchSession(state, { grader, progress, runs, view, types, send });
      for await (const [event] of events) {
        if (event.type === "quit") break;
        await session.handle(event);
        view.draw(state);
        // Only now, so that loading it takes no time from a run or from showing the verdict.
        if (state.report && !state.running) grader.warmUp(state.step);
      }
    },
    async close() {
      runs.cancel();
      await Promise.all([stopWatching(), types.close()]);
    },
  };
}
