export interface SourceLocation {
  /** A path within the module, with forward slashes. */
  file: string;
  line?: number;
}

/** Something that went wrong in a learner's code, in words for the learner. Plain data. */
export interface Problem {
  text: string;
  at?: SourceLocation;
  /** The error was made at `at`, and did not only pass through there. */
  isThrownThere?: boolean;
  /** `load`: a file could not be used at all, so nothing that follows from it is news. */
  kind?: "load" | "todo" | "timeout" | "skipped";
}

/** An error that has been put into words already. */
export class LearnerError extends Error {
  readonly problem: Problem;

  constructor(text: string, details: Omit<Problem, "text"> = { kind: "load" }) {
    super(text);
    this.problem = { ...details, text };
  }
}

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof LearnerError ? error.problem : undefined;
}
