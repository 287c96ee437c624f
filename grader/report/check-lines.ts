import { type CheckReport, decides, passedUnjudged } from "../protocol/report.ts";
import { hang, indent, paint } from "./text.ts";

export interface LineStyle {
  /** Stretch checks decide too. */
  strict?: boolean;
  /** How far the sign is from the left edge. */
  margin?: number;
}

/** A check's sign and title. */
export function renderTitle(
  check: CheckReport,
  { strict = false, margin = 2 }: LineStyle = {},
): string {
  const failed = decides(check, strict) ? paint.red("✗") : paint.yellow("○");
  const signs = {
    passed: passedUnjudged(check) ? paint.yellow("?") : paint.green("✓"),
    failed,
    timeout: failed,
    todo: paint.yellow("○"),
    skipped: paint.dim("–"),
  };
  const tags = [
    !check.required && "stretch",
    !["passed", "failed"].includes(check.status) && check.status,
    passedUnjudged(check) && "passed, but not fully checked",
  ].filter(Boolean);
  const suffix = tags.length > 0 ? paint.dim(` (${tags.join(", ")})`) : "";
  return hang(`${" ".repeat(margin)}${signs[check.status]} `, check.title + suffix, margin + 2);
}

/** Its title, and the notes that it prints. */
export function renderCheck(check: CheckReport, style?: LineStyle): string {
  const notes = (check.notes ?? []).map((note) => paint.dim(indent(6, note)));
  return [renderTitle(check, style), ...notes].join("\n");
}

/** "3 of 5". */
export function tallyOf(checks: CheckReport[]): string {
  return `${checks.filter(({ status }) => status === "passed").length} of ${checks.length}`;
}
