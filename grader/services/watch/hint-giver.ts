import type { CheckInfo } from "../../course/check-info.ts";
import { UsageError } from "../../errors.ts";
import { firstFailing } from "../../protocol/report.ts";
import { failureBefore } from "../../protocol/stages.ts";
import type { Grader } from "../../runner/grader.ts";
import { FIX_FIRST, NO_HINT_NEEDED } from "../progress/hint-text.ts";
import { Hints, withHintsFor } from "../progress/hints.ts";
import { shownChecksOf, type WatchState } from "./state.ts";

/** The hints of a session. Only asking for the next one spends one. */
export class HintGiver {
  readonly #hints: Hints;

  constructor(
    private readonly state: WatchState,
    private readonly grader: Grader,
  ) {
    this.#hints = new Hints(state.module);
  }

  /** Reads which have been taken, here or by another command. */
  recall(): void {
    const { state } = this;
    const checks = this.#checks();
    state.taken = this.#hints.taken(state.step, checks);
    // The check may now fail for another reason, which has other hints.
    const shown = state.hint?.check.hints[0];
    if (!checks.some(({ hints }) => hints[0] === shown)) state.hint = undefined;
  }

  giveNext(checkId: string): void {
    this.state.hint = this.#hints.next(this.state.step, this.#failing(checkId));
  }

  /** For the terminal's key: the latest hint of the stage's failure again, and after that the next. */
  show(): void {
    const { state } = this;
    const check = this.#failing();
    const showing = state.hint?.check.id === check.id ? state.hint.number : undefined;
    const [latest] = this.#hints.taken(state.step, [check]);
    if (latest && !showing) state.hint = latest;
    // A terminal shows one hint at a time, so after the last they go round.
    else if (latest && showing && latest.number === check.hints.length) {
      state.hint = { ...latest, number: (showing % latest.number) + 1 };
    } else this.giveNext(check.id);
  }

  #checks(): CheckInfo[] {
    const { step, report } = this.state;
    return this.grader
      .checksOf(step)
      .map((check) =>
        withHintsFor(check, report?.checks.find(({ id }) => id === check.id)?.detail),
      );
  }

  #failing(checkId?: string): CheckInfo {
    const { stage, report } = this.state;
    if (!report) throw new UsageError("Wait for the checks to finish, and ask again.");
    const failing = checkId
      ? report.checks.find(({ id }) => id === checkId)
      : (firstFailing({ checks: shownChecksOf(this.state) }) ?? failureBefore(report, stage));
    const check = this.#checks().find(({ id }) => id === failing?.id);
    if (!check) throw new UsageError(NO_HINT_NEEDED);
    if (failing?.detail?.didNotLoad) throw new UsageError(FIX_FIRST);
    return check;
  }
}
