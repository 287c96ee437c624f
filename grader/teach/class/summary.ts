import { join } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import { hang, indent } from "../../report/text.ts";
import type { ClassOutcome } from "./grade-class.ts";

export interface SummaryFacts extends ClassOutcome {
  /** The results folder, as it was typed. */
  out: string;
  strays: string[];
  backups: string[];
}

/** What the terminal says when a class is done. */
export function renderClassSummary({ rows, reused, out, strays, backups }: SummaryFacts): string {
  const graded = rows.filter(({ status }) => status === "graded").length;
  const unchanged = reused > 0 ? ` (${reused} unchanged since an earlier run)` : "";
  const faults = rows.filter(({ status }) => status === "error").length;
  const notes = rows.filter(({ reason }) => reason).map(({ name, reason }) => `${name}: ${reason}`);
  const paragraphs = [
    `${graded} of ${plural(rows.length, "submission")} graded${unchanged}.`,
    list("To look into:", notes),
    list("Left out, as not submissions:", strays),
    list(
      "These were in the way and not as we wrote them, so they are kept as:",
      backups.map((path) => join(out, path)),
    ),
    faults > 0 &&
      indent(
        0,
        `The grader itself failed on ${plural(faults, "submission")}, which is no verdict on their code. Run the same command to try those again.`,
      ),
    [
      `Gradebook  ${join(out, "gradebook.csv")}`,
      `Overview   ${join(out, "report.html")}`,
      `Feedback   ${join(out, "reports", "<name>.txt")}`,
    ].join("\n"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function list(heading: string, items: string[]): string | false {
  return items.length > 0 && [heading, ...items.map((item) => hang("  - ", item))].join("\n");
}
