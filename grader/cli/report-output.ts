import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Step } from "../course/course.ts";
import { messageOf, UsageError } from "../errors.ts";
import { callerDir } from "../paths.ts";
import type { Report } from "../protocol/report.ts";
import { nameOf } from "../report/explanation.ts";
import { renderAfterStages, renderSummary } from "../report/terminal.ts";
import { indent } from "../report/text.ts";
import type { Verdicts } from "../teach/marks/examiner.ts";
import { FORMATS, type Format, renderJson } from "../teach/marks/formats.ts";
import { basisOf } from "../teach/marks/mark-text.ts";
import { formatMark, hasMark, markReport } from "../teach/marks/marks.ts";
import type { Scheme } from "../teach/marks/scheme.ts";

export interface OutputFlags {
  json?: boolean;
  reporter?: Format;
  out?: string;
  course?: string;
  submission?: string;
  check?: string;
}

/** Where a report goes. With `--out`, the reporter writes there and the screen shows the usual. */
export class ReportOutput {
  readonly onScreen: Format;
  readonly #format: Format;

  constructor(
    private readonly flags: OutputFlags,
    /** Those that were asked for in place of their steps. */
    private readonly stages: Map<Step, number[]>,
  ) {
    const { json, reporter, out } = flags;
    const usual = json ? "json" : "terminal";
    this.#format = reporter ?? usual;
    this.onScreen = out === undefined ? this.#format : usual;
    if (json && this.onScreen !== "json") {
      throw new UsageError(`--json and --reporter ${reporter} both print. Add --out FILE.`);
    }
    const [target, ...inputs] = [out, flags.course, flags.submission].map(
      (path) => path && resolve(callerDir(), path),
    );
    if (target && inputs.includes(target)) {
      throw new UsageError(`--out would overwrite ${out}, which this command reads.`);
    }
    // A bad path is heard of before the wait, and an earlier run's report cannot pass for this one's.
    this.#save("");
  }

  /** Whether any output has marks in it, which take more grading than verdicts do. */
  get hasMarks(): boolean {
    const { course, out, check } = this.flags;
    const isPlain = this.#format === "json" || (this.#format === "terminal" && out === undefined);
    return check === undefined && this.stages.size === 0 && (course !== undefined || !isPlain);
  }

  async finish(verdicts: Verdicts, scheme: Scheme): Promise<void> {
    const { report, remarks = [] } = verdicts;
    const marked = markReport(verdicts, scheme);
    const showsMarks = this.flags.course !== undefined;
    const render = async (format: Format): Promise<string> =>
      format === "json" && !showsMarks
        ? renderJson(report)
        : (await FORMATS[format]())(marked, scheme);

    if (this.flags.out !== undefined) this.#save(await render(this.#format));
    if (this.onScreen !== "terminal") return void process.stdout.write(await render(this.onScreen));
    // One check says nothing of what to do next.
    const closing = this.flags.check ? "" : closingOf(report, this.stages);
    if (closing) console.log(closing);
    for (const remark of remarks) console.log(indent(0, remark));
    if (!showsMarks || !hasMark(marked)) return;
    for (const step of report.steps.filter(({ id }) => marked.marks.steps[id]?.onReference)) {
      console.log(indent(0, `${nameOf(step)}: ${basisOf(marked, step.id)[0]}`));
    }
    console.log(`Marks: ${formatMark(marked.marks)}`);
  }

  #save(text: string): void {
    if (this.flags.out === undefined) return;
    const file = resolve(callerDir(), this.flags.out);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    } catch (error) {
      throw new UsageError(`--out must name a file that can be written. ${messageOf(error)}`);
    }
  }
}

function closingOf(report: Report, stages: Map<Step, number[]>): string {
  if (report.problem) return indent(0, `Nothing could be graded. ${report.problem}`);
  if (stages.size > 0 && report.steps.every(({ status }) => status !== "not-started")) {
    return renderAfterStages(report, stages);
  }
  const summary = renderSummary(report);
  const needsGap = report.steps.length > 1 || report.steps[0]?.status === "not-started";
  return summary && needsGap ? `\n${summary}` : summary;
}
