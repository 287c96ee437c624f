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

const NAMES_SHOWN = 4;

/** File names for a message: "a, b, c, d and 9 more". */
export function listed(names: string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  const shown = names.slice(0, NAMES_SHOWN).map((name) => name.slice(0, 200));
  return shown.join(", ") + more;
}
