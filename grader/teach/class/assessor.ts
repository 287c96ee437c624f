import type { Grader } from "../../runner/grader.ts";
import { Examiner, type Verdicts } from "../marks/examiner.ts";
import { type MarkedReport, markReport } from "../marks/marks.ts";
import { type Scheme, weightOf } from "../marks/scheme.ts";
import { digestOfFiles, readWork } from "../submission/read-work.ts";
import { Refusal } from "../submission/refusal.ts";
import { refusedReport } from "../submission/refused-report.ts";
import { withScratchModule } from "../submission/scratch-module.ts";
import type { HandIn } from "./download/hand-in.ts";
import type { Learner } from "./learners.ts";
import { hashOf } from "./results/hash.ts";
import type { Kept, KeptStore } from "./results/kept.ts";
import type { Row } from "./row.ts";

/** "fresh" ignores saved verdicts, and "saved" grades nothing. */
export type Grading = "fresh" | "if-changed" | "saved";

export interface Assessment {
  status: Row["status"];
  /** Before lateness and overrides. */
  report: MarkedReport;
  note?: string;
}

/** Takes a learner from their files, or from what earlier runs kept, to the marks that they earn. */
export class Assessor {
  /** How many verdicts came from an earlier run. */
  reused = 0;
  /** Each learner's record, as this run has left it. */
  readonly records = new Map<Learner, Kept>();
  readonly #examiner: Examiner;

  constructor(
    private readonly grader: Grader,
    private readonly scheme: Scheme,
    private readonly store: KeptStore,
    signal?: AbortSignal,
  ) {
    this.#examiner = new Examiner(grader, scheme, { signal, confined: true });
  }

  async assess(learner: Learner, grading: Grading): Promise<Assessment> {
    const {
      handIn,
      kept: [earlier],
    } = learner;
    if (earlier) this.records.set(learner, earlier);
    const kept = handIn && grading !== "saved" ? await this.#take(learner, handIn) : earlier;
    if (!kept) return handIn ? this.#pending() : this.unmarked("missing", "Nothing was handed in.");
    if (kept.refusal) return this.unmarked(kept.refusal.kind, kept.refusal.message);
    if (kept.inherited) return this.#inherited(kept.inherited);
    try {
      const verdicts = await this.#verdictsOn(learner, kept, grading);
      if (!verdicts) return this.#pending();
      return {
        status: "graded",
        report: markReport({ ...verdicts, remarks: kept.remarks }, this.scheme),
      };
    } catch (error) {
      if (error instanceof Refusal) return this.unmarked(error.kind, error.message);
      throw error;
    }
  }

  unmarked(status: Row["status"], reason: string): Assessment {
    const report = refusedReport(this.grader, this.#examiner.request, reason);
    return { status, report: markReport({ report }, this.scheme) };
  }

  #pending(): Assessment {
    return this.unmarked(
      "pending",
      "It has not been graded on these steps yet. Run `class` without --only.",
    );
  }

  /** The work is kept before it is graded, so that a fault or an interruption cannot lose it. */
  async #take(learner: Learner, { sender, list }: HandIn): Promise<Kept> {
    try {
      const { files, remarks } = await readWork(await list(), this.#examiner.request.steps);
      const work = digestOfFiles(files);
      this.store.putWork(work, files);
      const verdicts = learner.kept.find((kept) => kept.work === work)?.verdicts;
      return this.#record(learner, { sender, work, remarks, verdicts });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.#record(learner, {
        sender,
        refusal: { kind: error.kind, message: error.message },
      });
    }
  }

  async #verdictsOn(learner: Learner, kept: Kept, grading: Grading): Promise<Verdicts | undefined> {
    const { work = "", sender } = kept;
    const key =
      grading === "saved"
        ? kept.verdicts
        : hashOf(JSON.stringify([sender.id, work, this.#setting()]));
    const saved =
      key === undefined || grading === "fresh" ? undefined : this.store.saved<Verdicts>(key);
    if (saved && this.#covers(saved.report)) {
      this.reused++;
      this.#record(learner, { ...kept, verdicts: key });
      return saved;
    }
    if (key === undefined || grading === "saved") return undefined;
    const verdicts = await withScratchModule(this.store.work(work), (module) =>
      this.#examiner.examine(module),
    );
    this.store.save(key, verdicts);
    this.#record(learner, { ...kept, verdicts: key });
    return verdicts;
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

  #covers({ steps }: Verdicts["report"]): boolean {
    return steps.map(({ id }) => id).join() === this.scheme.steps.map(({ step }) => step.id).join();
  }

  #record(learner: Learner, kept: Kept): Kept {
    this.store.put(kept);
    this.records.set(learner, kept);
    return kept;
  }

  /** All that verdicts rest on beside the work. Which checks count is part of it, and their points are not. */
  #setting(): unknown {
    const { grader, scheme } = this;
    const { strict, isolated, seed } = this.#examiner.request;
    const counted = scheme.steps.map((part) => [
      part.step.id,
      grader.checksOf(part.step).map((check) => weightOf(check, part, scheme.strict) > 0),
    ]);
    const { databaseUrl } = grader.options;
    return [counted, strict, isolated, seed, this.#examiner.workbookKey, databaseUrl];
  }
}
