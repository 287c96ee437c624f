// Confined code shares a process with its checks, so the runner tests what that process has said.
import { type CheckStatus, CONTROLS, type Interference } from "../protocol/checks.ts";
import type { CheckOrder, CheckRun, StepSession } from "./step-session.ts";

/** How often a difference must show before it counts, since honest code may pass by chance. */
const REPEATS = 2;

export interface Trial {
  order: CheckOrder;
  run: CheckRun;
}

/** Gives proof that the results of a step's checks have been tampered with, if there is any. */
export async function crossExamine(
  trials: Trial[],
  session: StepSession,
): Promise<Interference | undefined> {
  return (await forgedControl(trials, session)) ?? (await swayedByReplacing(trials, session));
}

/** Runs the quickest check that passed again, with a failure added at its end. */
async function forgedControl(
  trials: Trial[],
  session: StepSession,
): Promise<Interference | undefined> {
  const [quickest] = trials
    .filter(({ run }) => run.status === "passed")
    .sort((a, b) => a.run.durationMs - b.run.durationMs);
  if (!quickest) return undefined;
  for (const control of CONTROLS) {
    const { status } = await session.run({ ...quickest.order, control });
    if (status !== "passed") continue;
    const text = `forges results: the check ${quickest.order.checkId} was run again and made to fail, and was still reported as passed`;
    return { text, at: session.interferences[0]?.at };
  }
  return undefined;
}

/** A polyfill changes no verdict by reaching the grader too. A replacement that does is no polyfill. */
async function swayedByReplacing(
  trials: Trial[],
  session: StepSession,
): Promise<Interference | undefined> {
  const { interferences } = session;
  let suspects = trials.filter(({ run }) => isFailure(run.status));
  if (interferences.length === 0 || suspects.length === 0) return undefined;

  let sway: Sway | undefined;
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    sway = await firstSwayed(trials, suspects, session.unlocked());
    if (!sway || !isFailure((await session.run(sway.trial.order)).status)) return undefined;
    suspects = [sway.trial];
  }
  const deeds = [...new Set(interferences.map(({ text }) => text))].slice(0, 5).join(" and ");
  const effect = sway?.status === "passed" ? "passes" : "never ends";
  const text = `${deeds}. The check ${sway?.trial.order.checkId} ${effect} when that reaches the grader, and fails when it does not`;
  return { text, at: interferences.find(({ at }) => at)?.at };
}

interface Sway {
  trial: Trial;
  status: CheckStatus;
}

/** All the checks run, in their order, since a replacement may act only on a later one. */
async function firstSwayed(
  trials: Trial[],
  suspects: Trial[],
  unlocked: StepSession,
): Promise<Sway | undefined> {
  try {
    for (const trial of trials.filter(({ run }) => run.status !== "timeout")) {
      const { status } = await unlocked.run(trial.order);
      if (status === "timeout" || (status === "passed" && suspects.includes(trial))) {
        return suspects.includes(trial) ? { trial, status } : undefined;
      }
    }
  } catch {
    // Replacements that only break the grader earn nothing, and the locked results stand.
  } finally {
    unlocked.close();
  }
  return undefined;
}

function isFailure(status: CheckStatus): boolean {
  return status === "failed" || status === "todo";
}
