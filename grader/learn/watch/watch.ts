import { EventEmitter, on } from "node:events";
import { CORE_STEPS, type Step } from "../../course/course.ts";
import { interruptSignal } from "../../interrupt.ts";
import type { Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { Progress } from "../progress/progress.ts";
import type { Send, Stop, WatchEvent } from "./events.ts";
import { watchKeys } from "./keys.ts";
import { PlainView } from "./plain-view.ts";
import { Runs } from "./runs.ts";
import { watchSaves } from "./saves.ts";
import { WatchSession } from "./session.ts";
import { firstUnfinished, type WatchState } from "./state.ts";
import { TerminalView } from "./terminal-view.ts";

export interface WatchOptions {
  module: LearnerModule;
  /** Where to open. Without it, at the first unfinished step. */
  step?: Step;
  poll: boolean;
}

/** Runs until the learner quits or the process is told to stop, and gives the state it ended in. */
export async function watch(grader: Grader, options: WatchOptions): Promise<WatchState> {
  const { module, poll } = options;
  const progress = new Progress(module, grader);
  const standings = await progress.standings();
  const step = options.step ?? firstUnfinished(standings) ?? (CORE_STEPS.at(-1) as Step);
  const state: WatchState = { module, standings, step, offersStart: false, scroll: 0 };

  const queue = new EventEmitter();
  const events = on(queue, "event") as AsyncIterable<[WatchEvent]>;
  const send: Send = (event) => void queue.emit("event", event);
  const runs = new Runs(grader, progress, send);
  const stops = [watchProcess(send), await watchSaves(module.root, poll, send), watchKeys(send)];
  const isScreen = process.stdout.isTTY && process.env.TERM !== "dumb";
  const view = isScreen ? new TerminalView() : new PlainView();
  try {
    const session = new WatchSession(state, { grader, progress, runs, view });
    session.begin({ isSeeking: !options.step });
    view.draw(state);
    for await (const [event] of events) {
      if (event.type === "quit") break;
      await session.handle(event);
      view.draw(state);
      // Only now, so that loading it takes no time from a run or from showing the verdict.
      if (!state.running) grader.warmUp(state.step);
    }
  } finally {
    runs.cancel();
    view.close();
    await Promise.all(stops.map((stop) => stop()));
  }
  return state;
}

/** A signal ends watch mode, and so does a reader that has gone, as in `watch | head`. */
function watchProcess(send: Send): Stop {
  const quit = (): void => send({ type: "quit" });
  const resize = (): void => send({ type: "resize" });
  interruptSignal().addEventListener("abort", quit);
  process.stdout.on("resize", resize).on("error", quit);
  return () => {
    interruptSignal().removeEventListener("abort", quit);
    process.stdout.off("resize", resize).off("error", quit);
  };
}
