// A drill or an exam, as a view draws it. Plain data.

/** A conversation that a desk has held. */
export interface HeldScene {
  stepId: string;
  /** The name of its saved trace. */
  trace: string;
  transcript: string[];
}

export interface PracticeState {
  title: string;
  complaints: (HeldScene & { from: string; complaint: string })[];
  coaching?: Coaching;
}

export interface Coaching {
  /** Those that have been taken. */
  hints: string[];
  hintsLeft: number;
  /** "solved with 1 hint". */
  standing: string;
  /** Once it is solved, or the learner has asked for the answer. */
  answer?: { explanation: string; fix: string };
}

export interface Checked {
  passed: boolean;
  /** One for each step. */
  tallies: string[];
  /** The explanations that give nothing away any more. */
  failures: string[];
}

/** `lab drill --list --json` prints these. */
export interface ListedDrill {
  id: string;
  step: string;
  title: string;
  /** From 1 to 3. */
  level: number;
  /** "locked" until its step has passed. "shown" when the answer was asked for first. */
  status: "locked" | "new" | "started" | "solved" | "shown";
  hints: number;
}

export const LEVELS = ["", "easy", "medium", "hard"];

export function describeDrill({ status, hints }: Pick<ListedDrill, "status" | "hints">): string {
  const taken = hints === 1 ? "1 hint" : `${hints || "no"} hints`;
  if (status === "solved") return `solved with ${taken}`;
  if (status === "started") return hints > 0 ? `started, ${taken}` : "started";
  return { locked: "locked", new: "not started", shown: "answer shown" }[status];
}
