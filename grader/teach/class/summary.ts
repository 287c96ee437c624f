import { join } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import { hang, indent } from "../../report/text.ts";
import { type ClassOutcome, UPLOAD_FILE } from "./grade-class.ts";
import { OVERRIDES_FILE } from "./overrides.ts";
import type { ClassPlan } from "./plan.ts";
import type { Row } from "./row.ts";

/** What the terminal says when a class is done. `out` is the results folder, as it was typed. */
export function renderClassSummary(outcome: ClassOutcome, plan: ClassPlan, out: string): string {
  const { rows, reused, uploaded, flagged } = outcome;
  const { roster, strays, results, scheme } = plan;
  const withStatus = (status: Row["status"]): Row[] => rows.filter((row) => row.status === status);
  const handedIn = rows.filter(({ status }) => status !== "missing");
  const unchanged = reused > 0 ? ` (${reused} unchanged since an earlier run)` : "";
  const absent = plan.learners.filter(({ sender, handIn }) => sender && !handIn).length;
  const faults = withStatus("error").length;
  const penalty = scheme.latePenalty ? `, at a cost of ${scheme.latePenalty}%` : "";

  const paragraphs = [
    `${withStatus("graded").length} of ${plural(handedIn.length, "submission")} graded${unchanged}.`,
    absent > 0 &&
      indent(
        0,
        `Kept from earlier runs: ${plural(absent, "submission")} that this download lacks, or has an older attempt of. To drop those, add --prune.`,
      ),
    list(
      "To look into:",
      handedIn.filter(({ reason }) => reason).map(({ name, reason }) => `${name}: ${reason}`),
    ),
    list(
      `Late${penalty}:`,
      rows.filter(({ isLate }) => isLate).map(({ name }) => name),
    ),
    list(
      "Handed in nothing:",
      withStatus("missing").map(({ name }) => name),
    ),
    flagged > 0 &&
      indent(
        0,
        `Close matches to the reference or a classmate: ${plural(flagged, "learner")}. The overview shows them, and no mark depends on them.`,
      ),
    list("Left out, as not submissions:", strays),
    list(
      `These were edited, so they are kept under another name. To change a mark for good, use ${OVERRIDES_FILE}.`,
      results.backups.map((path) => join(out, path)),
    ),
    faults > 0 &&
      indent(
        0,
        `The grader itself failed on ${plural(faults, "submission")}, which is no verdict on their code. Run the same command to try those again.`,
      ),
    roster &&
      indent(
        0,
        `${UPLOAD_FILE} is ${roster.source.name} with ${plural(uploaded, "mark")} in "${roster.column.heading}", out of ${roster.points}.`,
      ),
    [
      ...(roster ? [`Upload     ${join(out, UPLOAD_FILE)}`] : []),
      `Gradebook  ${join(out, "gradebook.csv")}`,
      `Overview   ${join(out, "report.html")}`,
      `Feedback   ${join(out, "reports", "<name>.txt")}`,
      `Overrides  ${join(out, OVERRIDES_FILE)}`,
    ].join("\n"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function list(heading: string, items: string[]): string | false {
  return (
    items.length > 0 && [indent(0, heading), ...items.map((item) => hang("  - ", item))].join("\n")
  );
}
