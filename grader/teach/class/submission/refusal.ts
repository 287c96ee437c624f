/** Why a submission cannot be graded. */
export type RefusalKind = "empty" | "unreadable" | "ambiguous" | "refused";

/** The fault lies in what was handed in. The message is written for the learner. */
export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    message: string,
  ) {
    // It quotes file names, which may hold anything.
    super(message.replace(/\p{Cc}/gu, " "));
  }
}
