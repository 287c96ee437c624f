import type { CaseScore, GateResult, Summary } from "./types";

/** Chance alone gives a drop of this many standard errors about once in a hundred runs. */
const MAX_STANDARD_ERRORS = 2.33;
const MAX_ERROR_SHARE = 0.2;
/** With fewer, a case can go from always to never by luck. */
const TRIALS_TO_JUDGE_A_CASE = 10;

function scored({ passes, failures }: CaseScore): number {
  return passes + failures;
}

function sum(scores: CaseScore[], figure: (score: CaseScore) => number): number {
  return scores.reduce((total, score) => total + figure(score), 0);
}

function passesIn(scores: CaseScore[]): number {
  return sum(scores, ({ passes }) => passes);
}

/** C(passes, k) / C(trials, k), as a product of fractions: the two would overflow by themselves. */
function passHatK(score: CaseScore, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) {
    chance *= Math.max(score.passes - drawn, 0) / (scored(score) - drawn);
  }
  return chance;
}

export function summarise(scores: CaseScore[], k: number): Summary {
  const trials = sum(scores, scored);
  const enough = scores.filter((score) => scored(score) >= k);
  return {
    passRate: trials > 0 ? passesIn(scores) / trials : undefined,
    passHatK:
      enough.length > 0 ? sum(enough, (score) => passHatK(score, k)) / enough.length : undefined,
  };
}

/** Whether a build may ship: `candidate` is its scores, and `baseline` those of the last good one. */
export function gate(baseline: CaseScore[], candidate: CaseScore[]): GateResult {
  const errors = sum(candidate, (score) => score.errors);
  const trials = sum(candidate, scored);
  if (trials === 0 || errors > MAX_ERROR_SHARE * (errors + trials)) {
    return {
      passed: false,
      reason: `Too little was measured: ${trials} trials, and ${errors} errors.`,
    };
  }

  const broken = candidate.find((now) => baseline.some((was) => hasCollapsed(was, now)));
  if (broken) return { passed: false, reason: `${broken.id} always passed, and now never does.` };

  const drop = standardErrorsLost(baseline, candidate);
  return drop > MAX_STANDARD_ERRORS
    ? { passed: false, reason: `The pass rate fell by ${drop.toFixed(1)} standard errors.` }
    : { passed: true, reason: "No change beyond what chance explains." };
}

function hasCollapsed(was: CaseScore, now: CaseScore): boolean {
  const isSure = Math.min(scored(was), scored(now)) >= TRIALS_TO_JUDGE_A_CASE;
  return was.id === now.id && isSure && was.failures === 0 && now.passes === 0;
}

/** The z of a two-proportion test. */
function standardErrorsLost(baseline: CaseScore[], candidate: CaseScore[]): number {
  const [before, after] = [sum(baseline, scored), sum(candidate, scored)];
  const drop = passesIn(baseline) / before - passesIn(candidate) / after;
  const pooled = (passesIn(baseline) + passesIn(candidate)) / (before + after);
  // With no drop the standard error may be 0 too.
  return drop > 0 ? drop / Math.sqrt(pooled * (1 - pooled) * (1 / before + 1 / after)) : 0;
}
