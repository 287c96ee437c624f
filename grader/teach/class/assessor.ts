import { shortLine } from "../../../fixtures/text.ts";
import { messageOf } from "../../errors.ts";
import type { Grader } from "../../runner/grader.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { ExamMarker } from "../exam/exam-marker.ts";
import { type Candidate, type ExamKey, stampsOn } from "../exam/key.ts";
import { Examiner } from "../marks/examiner.ts";
import { type MarkedReport, markReport } from "../marks/marks.ts";
import { type Scheme, weightOf } from "../marks/scheme.ts";
import { Refusal } from "../submission/refusal.ts";
import { refusedReport } from "../submission/refused-report.ts";
import { withScratchModule } from "../submission/scratch-module.ts";
import { withoutStandIns } from "../submission/without-stand-ins.ts";
import type { Counted } from "./attempts/counted.ts";
import { hashOf } from "./attempts/hash.ts";
import { type SavedVerdicts, type Store, verdictsKey } from "./results/store.ts";
import type { Row } from "./row.ts";

const MAX_FAULT_CHARS = 500;
const NOT_THEIR_DESK =
  "It is not the learner's own exam desk, so it is held for the instructor to decide.";

/** "fresh" ignores saved verdicts, and "saved" grades nothing. */
export type Grading = "fresh" | "if-changed" | "saved";

export interface Assessment {
  status: Row["status"];
  /** Before lateness and overrides. */
  report: MarkedReport;
  note?: string;
}

/** Takes one attempt to the marks that it earns. It knows nothing of rosters, lateness or overrides. */
export class Assessor {
  /** How many verdicts came from an earlier run. */
  reused = 0;
  readonly #examiner: Examiner;
  readonly #examMarker?: ExamMarker;
  /** By key. A team's work is graded once for all its members. */
  readonly #graded = new Map<string, Promise<void>>();

  constructor(
    private readonly grader: Grader,
    private readonly scheme: Scheme,
    private readonly store: Store,
    private readonly signal?: AbortSignal,
    exam?: ExamKey,
  ) {
    this.#examiner = new Examiner(grader, scheme, {
      signal,
      confined: true,
      isExam: Boolean(exam),
    });
    this.#examMarker = exam && new ExamMarker(exam, scheme, this.#examiner);
  }

  /** `candidate` is the learner's entry in the exam's key. */
  async assess(
    { attempt, work = "", refusal }: Counted,
    grading: Grading,
    candidate?: Candidate,
  ): Promise<Assessment> {
    if (refusal?.kind === "error") return this.#fault(refusal.message);
    if (refusal) return this.unmarked(refusal.kind, refusal.message);
    if (attempt.inherited && !work) return this.#inherited(attempt.inherited);
    try {
      const files = this.store.work(work);
      // Marked as homework, an untouched desk would earn nearly everything.
      if (!this.#examMarker && stampsOn(files).size > 0)
        return this.unmarked(
          "held",
          "This is an exam's desk. To mark an exam, run `class` with --exam and a new --out.",
        );
      const verdicts = await this.#verdictsOn(verdictsKey(attempt.sender.id, work), work, grading);
      if (!verdicts)
        return this.unmarked("pending", "It has not been graded yet. Run `class` without --only.");
      const report =
        this.#examMarker && !verdicts.report.tampering
          ? await this.#examMarker.mark(
              verdicts,
              files,
              this.store.work(attempt.work ?? work),
              candidate,
            )
          : markReport(verdicts, this.scheme);
      if (typeof report === "string")
        return { ...this.unmarked("held", NOT_THEIR_DESK), note: report };
      return { status: report.tampering ? "held" : "graded", report };
    } catch (error) {
      this.signal?.throwIfAborted();
      return error instanceof Refusal
        ? this.unmarked(error.kind, error.message)
        : this.#fault(messageOf(error));
    }
  }

  unmarked(status: Row["status"], reason: string): Assessment {
    const report = refusedReport(this.grader, this.#examiner.request, reason);
    return { status, report: markReport({ report }, this.scheme) };
  }

  #fault(message: string): Assessment {
    const cause = shortLine(plainText(message), MAX_FAULT_CHARS);
    return this.unmarked("error", `The grader itself failed, so there is no mark yet: ${cause}`);
  }

  async #verdictsOn(
    key: string,
    work: string,
    grading: Grading,
  ): Promise<SavedVerdicts | undefined> {
    if (!this.#graded.has(key)) {
      const saved = grading === "fresh" ? undefined : this.store.saved<SavedVerdicts>(key);
      if (
        saved &&
        this.#covers(saved.report) &&
        (grading === "saved" || saved.setting === this.#setting())
      ) {
        this.reused++;
        return saved;
      }
      if (grading === "saved") return undefined;
      this.#graded.set(key, this.#grade(key, work));
    }
    await this.#graded.get(key);
    return this.store.saved<SavedVerdicts>(key);
  }

  async #grade(key: string, work: string): Promise<void> {
    const { files, remarks } = await withoutStandIns({ files: this.store.work(work), remarks: [] });
    const verdicts = await withScratchModule(files, (module) => this.#examiner.examine(module));
    this.store.save(key, {
      ...verdicts,
      remarks: [...remarks, ...(verdicts.remarks ?? [])],
      setting: this.#setting(),
    });
  }

  #inherited(key: string): Assessment {
    const report = this.store.saved<MarkedReport>(key);
    const isAlike =
      report &&
      this.#covers(report) &&
      this.scheme.steps.every(({ step, points }) => report.marks.steps[step.id]?.outOf === points);
    const advice = "Put the submission in the download to mark it afresh.";
    if (!isAlike)
      return this.unmarked(
        "pending",
        `An earlier release marked it on other steps or points. ${advice}`,
      );
    return {
      status: "graded",
      report,
      note: `This is the mark that workbook ${report.workbook} gave. ${advice}`,
    };
  }

  #covers({ steps }: SavedVerdicts["report"]): boolean {
    return steps.map(({ id }) => id).join() === this.scheme.steps.map(({ step }) => step.id).join();
  }

  /** All that verdicts rest on beside the work. Which checks count is part of it, and their points are not. */
  #setting(): string {
    const { grader, scheme } = this;
    const { strict, isolated, seed, standIns } = this.#examiner.request;
    const counted = scheme.steps.map((part) => [
      part.step.id,
      grader.checksOf(part.step).map((check) => weightOf(check, part, scheme.strict) > 0),
    ]);
    const { databaseUrl } = grader.options;
    return hashOf(
      JSON.stringify([
        counted,
        strict,
        isolated,
        seed,
        standIns,
        this.#examiner.workbookKey,
        databaseUrl,
      ]),
    );
  }
}
