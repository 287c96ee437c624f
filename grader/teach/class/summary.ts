import { join } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import { hang, indent } from "../../report/text.ts";
import { type ClassOutcome, UPLOAD_FILE } from "./grade-class.ts";
import { OVERRIDES_FILE } from "./overrides.ts";
import type { ClassPlan } from "./plan.ts";
import type { Row } from "./row.ts";

type Paragraph = string | false | undefined;

/** What the terminal says when a class is done. `out` is the results folder, as it was typed. */
export function renderClassSummary(outcome: ClassOutcome, plan: ClassPlan, out: string): string {
  const { rows, reused, changes } = outcome;
  const { roster, strays, results, scheme } = plan;
  const withStatus = (status: Row["status"]): Row[] => rows.filter((row) => row.status === status);
  const names = (some: Row[]): string[] => some.map(({ name }) => name);
  const handedIn = rows.filter(({ attempts }) => attempts.length > 0);
  const unchanged = reused > 0 ? ` (${reused} unchanged since an earlier run)` : "";
  const faults = withStatus("error").length;
  const flagged = rows.filter(({ closeMatch }) => closeMatch).length;
  const penalty = scheme.latePenalty ? `, at a cost of ${scheme.latePenalty}%` : "";

  const paragraphs: Paragraph[] = [
    `${withStatus("graded").length} of ${plural(handedIn.length, "submission")} graded${unchanged}.`,
    ...aboutEarlierRuns(rows, plan),
    list(
      "To look into:",
      rows
        .filter(({ status, reason }) => status !== "missing" && reason)
        .map(({ name, reason }) => `${name}: ${reason}`),
    ),
    list(
      `These have new work, and their entries in ${OVERRIDES_FILE} still apply:`,
      changes.outdatedOverrides,
    ),
    list(`Late${penalty}:`, names(rows.filter(({ isLate }) => isLate))),
    list(
      "Handed in nothing:",
      withStatus("missing").map(({ name, isExcused }) => (isExcused ? `${name} (excused)` : name)),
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
    ...aboutUpload(outcome, plan),
    [
      ...(roster ? [`Upload     ${join(out, UPLOAD_FILE)}`] : []),
      `Gradebook  ${join(out, "gradebook.csv")}`,
      `Overview   ${join(out, "report.html")}`,
      `Feedback   ${join(out, "reports", "<name>.txt")}`,
      `Overrides  ${join(out, OVERRIDES_FILE)}`,
    ].join("\n"),
    changes.marks
      ? list("Marks that changed since the last run:", changes.marks) ||
        "No mark changed since the last run."
      : "This is the first run, so no mark changed.",
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function aboutEarlierRuns(rows: Row[], { learners, offered }: ClassPlan): Paragraph[] {
  const absent = learners.filter(
    ({ attempts }) => attempts.length > 0 && !attempts.some((each) => offered.has(each)),
  );
  const outdated = rows.filter(({ attempt = 0 }, index) => {
    const attempts = learners[index]?.attempts ?? [];
    const last = attempts.findLastIndex((each) => offered.has(each)) + 1;
    return last > 0 && last < attempt;
  });
  return [
    absent.length > 0 &&
      indent(
        0,
        `Kept from earlier runs: ${plural(absent.length, "submission")} that this download lacks. To drop those, add --prune.`,
      ),
    list(
      `This download has only an earlier attempt of these. To count that one, set \`attempt\` in ${OVERRIDES_FILE}.`,
      outdated.map(({ name, attempt, source }) => `${name}: attempt ${attempt} counts, ${source}`),
    ),
  ];
}

function aboutUpload(
  { rows, uploaded, changes }: ClassOutcome,
  { roster, rosterAge }: ClassPlan,
): Paragraph[] {
  if (!roster) return [];
  const { source, column, points, platform } = roster;
  const ifStale =
    platform === "moodle"
      ? 'Moodle skips each row that was graded after the export, unless you tick "Allow updating records that have been modified more recently".'
      : "Importing it would undo what was entered in that column since.";
  const sentences = [
    `${UPLOAD_FILE} is ${source.name} with ${plural(uploaded, "mark")} in "${column.heading}", out of ${points}.`,
    rosterAge === "superseded" && "That export is newer than the one that you named.",
    rosterAge !== "new" &&
      `An earlier run read it. ${ifStale} If the gradebook has changed, export it again and pass it with --roster.`,
  ];
  return [
    indent(0, sentences.filter(Boolean).join(" ")),
    list(
      `The export has other marks for these. To keep one, put it in ${OVERRIDES_FILE}.`,
      changes.entered,
    ),
    platform === "canvas" &&
      rows.some(({ penalty }) => penalty) &&
      indent(
        0,
        "Late marks have their penalty already. If the gradebook's Late Policies deduct for lateness, Canvas takes that off as well: turn it off, or remove latePenalty.",
      ),
  ];
}

function list(heading: string, items: string[]): string | false {
  return (
    items.length > 0 && [indent(0, heading), ...items.map((item) => hang("  - ", item))].join("\n")
  );
}
