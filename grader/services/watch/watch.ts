import type { Grader } from "../../runner/grader.ts";
import type { Send, Stop } from "./events.ts";
import { watchKeys } from "./keys.ts";
import { PlainView } from "./plain-view.ts";
import { startSession, type WatchOptions } from "./run-session.ts";
import type { WatchState, WatchView } from "./state.ts";
import { TerminalView } from "./terminal-view.ts";

/** Runs until the learner quits or the process is told to stop, and gives the state it ended in. */
export async function watch(grader: Grader, options: WatchOptions): Promise<WatchState> {
  const session = await startSession(grader, options);
  const { state, send } = session;
  send({ type: "open", step: state.step, stage: options.stage, isSeeking: !options.step });
  const stops = [watchOutput(send), watchKeys(send)];
  const isScreen = process.stdout.isTTY && process.env.TERM !== "dumb";
  const view: WatchView = isScreen ? new TerminalView() : new PlainView();
  try {
    await session.showIn(view);
  } finally {
    view.close?.();
    await Promise.all([session.close(), ...stops.map((stop) => stop())]);
  }
  return state;
}

/** A reader that has gone ends watch mode, as in `watch | head`. */
function watchOutput(send: Send): Stop {
  const quit = (): void => send({ type: "quit" });
  const resize = (): void => send({ type: "resize" });
  process.stdout.on("resize", resize).on("error", quit);
  return () => void process.stdout.off("resize", resize).off("error", quit);
}
