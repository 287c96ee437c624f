import { shorten } from "../../fixtures/text.ts";
import { folderOf, labelOf, type Step, shortName, stepOfPath } from "../course/course.ts";
import type { SourceLocation } from "../course/learner-error.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import type { Failure } from "../protocol/checks.ts";
import { type CheckReport, type FailureDetail, stageOf } from "../protocol/report.ts";
import { plainText } from "./processes/output-log.ts";
import { hasStandIn } from "./stand-ins.ts";
import type { CheckRun } from "./step-session.ts";

const MAX_PART_CHARS = 2_000;

interface Setting {
  step: Step;
  /** The module's folder, as the learner would type it. */
  label: string;
  /** The earlier step in which the cause lies. */
  earlier?: Step;
}

/** What a report says of a check, whatever its result. */
export function identityOf(
  check: CheckInfo,
): Pick<CheckReport, "id" | "title" | "required" | "stage" | "unmarked"> {
  const { id, title, required, unmarked } = check;
  return { id, title, required, stage: stageOf(check), unmarked };
}

export function checkReportOf(check: CheckInfo, run: CheckRun, setting: Setting): CheckReport {
  const { status, failure, output, durationMs } = run;
  const notes = run.notes?.length ? run.notes.map(clean) : undefined;
  const figures = run.figures?.length ? run.figures : undefined;
  if (!failure) return { ...identityOf(check), status, notes, figures, output, durationMs };

  const place = placeOf(failure, setting);
  const at = place && { ...place, file: `${setting.label}/${place.file}` };
  const detail = detailOf(failure, at, setting);
  return {
    ...identityOf(check),
    status,
    message: messageOf(detail),
    at,
    detail,
    notes,
    figures,
    output,
    durationMs,
  };
}

/** A place in the step that is at fault. An error's own line stands unless another step is. */
function placeOf({ at, places }: Failure, { step, earlier }: Setting): SourceLocation | undefined {
  const likeliest = places?.find(({ file }) => (stepOfPath(file) ?? step) === (earlier ?? step));
  if (likeliest) return likeliest;
  if (!earlier || (at && stepOfPath(at.file) === earlier)) return at;
  return { file: `${folderOf(earlier)}/${Object.keys(earlier.files)[0]}` };
}

function detailOf(
  failure: Failure,
  at: SourceLocation | undefined,
  { step, label, earlier }: Setting,
): FailureDetail {
  const causes = (failure.causes ?? []).map(({ text, at }) =>
    at ? `${text} (${label}/${format(at)})` : text,
  );
  const elsewhere =
    earlier &&
    `The cause lies in your ${labelOf(earlier).toLowerCase()} (${earlier.id}). Fix it there` +
      (hasStandIn(earlier)
        ? `, or continue with the provided solution for it: pnpm grade ${shortName(step)} --isolated`
        : ".");
  const isOwnAdvice = !earlier || (failure.at && stepOfPath(failure.at.file) === earlier);
  const pointer = [at && `Look at ${format(at)}.`, isOwnAdvice && failure.advice]
    .filter(Boolean)
    .join(" ");
  return {
    expected: failure.expected && clean(failure.expected),
    happened: clean(failure.happened),
    causes: causes.map(clean),
    timeline: (failure.timeline ?? []).map((entry) => ({
      ...entry,
      who: clean(entry.who),
      what: clean(entry.what),
    })),
    look: clean([pointer, elsewhere].filter(Boolean).join("\n")),
    hints: failure.hints?.map(clean),
    earlierStep: earlier?.id,
    didNotLoad: failure.didNotLoad,
  };
}

function messageOf({ expected, happened, causes, look }: FailureDetail): string {
  const finding = expected ? [`Expected: ${expected}`, `Happened: ${happened}`] : [happened];
  return [...finding, ...causes.map((cause) => `Cause: ${cause}`), look].filter(Boolean).join("\n");
}

function format({ file, line }: SourceLocation): string {
  return line ? `${file}:${line}` : file;
}

/** Messages quote what a learner's code produced, which may be anything. */
function clean(text: string): string {
  return plainText(shorten(text, MAX_PART_CHARS));
}
