import { stripVTControlCharacters } from "node:util";
import { labelOf, stepById } from "../course/course.ts";
import { type CheckReport, decides, type StepReport } from "../protocol/report.ts";
import { renderFailure } from "./failure.ts";

/** "Step 4 · Blocking guardrail". */
export function nameOf({ id, title }: Pick<StepReport, "id" | "title">): string {
  return `${labelOf(stepById(id))} · ${title}`;
}

/** A failure as the terminal shows it, without its colours and its margin. */
export function explanationOf(check: CheckReport): string {
  if (check.status === "passed") return "";
  return stripVTControlCharacters(renderFailure(check)).replace(/^ {6}/gm, "");
}

/** Failures that have one cause share one explanation. */
export function byCause(checks: CheckReport[]): [CheckReport, ...CheckReport[]][] {
  const groups = new Map<string | undefined, [CheckReport, ...CheckReport[]]>();
  for (const check of checks.filter(({ status }) => status !== "passed")) {
    const group = groups.get(check.message);
    if (group) group.push(check);
    else groups.set(check.message, [check]);
  }
  return [...groups.values()];
}

/** "passed", "5 of 6 checks passed" or "not started". */
export function verdictOf({ status, checks }: StepReport, strict: boolean): string {
  if (status !== "failed") return status.replace("-", " ");
  const deciding = checks.filter((check) => decides(check, strict));
  const counted = deciding.length > 0 ? deciding : checks;
  const passed = counted.filter((check) => check.status === "passed");
  return `${passed.length} of ${counted.length} checks passed`;
}

/** A check's title, with what sets it apart: "… (stretch, timeout)". */
export function titleOf({ title, required, status }: CheckReport): string {
  const tags = [!required && "stretch", status !== "passed" && status !== "failed" && status];
  return tags.some(Boolean) ? `${title} (${tags.filter(Boolean).join(", ")})` : title;
}
