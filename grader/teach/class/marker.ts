import { messageOf } from "../../errors.ts";
import { REFERENCE_ROOT } from "../../paths.ts";
import { REPORT_VERSION, type Report } from "../../protocol/report.ts";
import { DEFAULT_SEED, type GradeRequest, type Grader } from "../../runner/grader.ts";
import { plainText } from "../../runner/output-log.ts";
import { renderFeedback } from "../marks/feedback.ts";
import { renderJson } from "../marks/formats.ts";
import { markReport } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { refusedReport } from "./refused-report.ts";
import { hashOf, type ResultsFolder } from "./results-folder.ts";
import type { Submission } from "./roster.ts";
import { faultRow, type Row, reportPath, rowOf } from "./row.ts";
import { listFolder } from "./submission/list-folder.ts";
import { Refusal } from "./submission/refusal.ts";
import { digestOf, withStaged } from "./submission/stage.ts";

const MAX_FAULT_CHARS = 500;

export interface MarkerOptions {
  scheme: Scheme;
  results: ResultsFolder;
  /** Ignores what earlier runs saved. */
  regrade?: boolean;
  signal?: AbortSignal;
}

/** Takes one submission at a time, or several at once, from its files to its reports and its row. */
export class Marker {
  /** How many verdicts came from an earlier run. */
  reused = 0;
  readonly #request: Omit<GradeRequest, "module">;
  /** All that a verdict rests on beside the submission's files. Points are no part of that. */
  #setting?: Promise<string>;

  constructor(
    private readonly grader: Grader,
    private readonly options: MarkerOptions,
  ) {
    const { steps, strict, isolated, seed = DEFAULT_SEED } = options.scheme;
    const { signal } = options;
    // One step at a time, so that --jobs is all the parallelism that there is.
    this.#request = {
      steps: steps.map(({ step }) => step),
      strict,
      isolated,
      seed,
      jobs: 1,
      signal,
    };
  }

  async mark(submission: Submission): Promise<Row> {
    const { signal, scheme, results } = this.options;
    signal?.throwIfAborted();
    let status: Row["status"] = "graded";
    let report: Report;
    try {
      report = await this.#grade(submission);
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof Refusal)) return this.#recordFault(submission, error);
      status = error.kind;
      report = refusedReport(this.grader, this.#request, error);
    }
    const marked = markReport(report, scheme);
    const heading = [scheme.title, `Feedback for ${submission.name}`].filter(Boolean).join("\n");
    results.write(reportPath(submission, "json"), [renderJson(marked)]);
    results.write(reportPath(submission, "txt"), [renderFeedback(marked, heading)]);
    return rowOf(submission, status, marked);
  }

  #grade({ name, path }: Submission): Promise<Report> {
    const { results, regrade, signal } = this.options;
    return withStaged(path, async ({ module, digest }) => {
      this.#setting ??= this.#describeSetting();
      const key = hashOf(JSON.stringify([name, digest, await this.#setting]));
      const saved = regrade ? undefined : results.saved(key);
      if (saved) {
        this.reused++;
        return saved;
      }
      const report = await this.grader.grade({ ...this.#request, module });
      // The interruption may be what ended a check, and that is no verdict.
      signal?.throwIfAborted();
      results.save(key, report);
      return report;
    });
  }

  async #describeSetting(): Promise<string> {
    const { steps, strict, isolated, seed } = this.#request;
    const standIns = await digestOf(await listFolder(REFERENCE_ROOT));
    const { buildKey, resources } = this.grader;
    const ids = steps.map(({ id }) => id);
    const { databaseUrl } = resources.options;
    return JSON.stringify([ids, strict, isolated, seed, buildKey, standIns, databaseUrl]);
  }

  #recordFault(submission: Submission, error: unknown): Row {
    const cause = plainText(messageOf(error)).replace(/\s+/g, " ").slice(0, MAX_FAULT_CHARS);
    const reason = `The grader itself failed, so there is no mark yet: ${cause}`;
    const { results } = this.options;
    const report = renderJson({ version: REPORT_VERSION, error: reason });
    results.write(reportPath(submission, "json"), [report]);
    results.write(reportPath(submission, "txt"), [`${reason}\n`]);
    return faultRow(submission, reason);
  }
}
