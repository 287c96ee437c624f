// What the class page and the gradebook say about the class as a whole.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { Tally } from "../../grader/teach/class/tally.ts";
import { markReport } from "../../grader/teach/marks/marks.ts";
import { circlesOf } from "../../grader/web/ui/class/circles.ts";
import { ANSWER, classOf } from "./canned-class.ts";
import { checkReport, reportOf, schemeOf } from "./support.ts";

function failuresOf(details) {
  const tally = new Tally();
  for (const [rowNumber, detail] of details.entries()) {
    const check = checkReport("first", { message: "failed", detail: { causes: [], ...detail } });
    const onReference = detail.earlierStep
      ? reportOf({ "03-triage": [checkReport("first")] }).steps
      : [];
    tally.add(
      markReport(
        { report: reportOf({ "03-triage": [check] }), onReference },
        schemeOf(["03-triage"]),
      ),
      rowNumber,
    );
  }
  return tally
    .commonestFailures(10)
    .map(({ step, checkId, examples }) => [step, checkId, examples]);
}

test("load errors are grouped by what they say, and under no check", () => {
  const details = ["A", "B", "A"].map((happened) => ({ happened, didNotLoad: true }));
  expect(failuresOf([...details, { happened: "A" }])).toEqual([
    ["03-triage", undefined, [0, 2]],
    ["03-triage", undefined, [1]],
    ["03-triage", "first", [3]],
  ]);
});

test("a full mark is not listed as failing its step", () => {
  expect(failuresOf([{ happened: "A", earlierStep: "02-context" }])).toEqual([
    ["02-context", undefined, [0]],
  ]);
});

test("four copies are one group, though they pair off", () => {
  const pairs = [
    { rowNumber: 0, otherRow: 1, firstClose: 1 },
    { rowNumber: 2, otherRow: 3, firstClose: 0 },
    { rowNumber: 4 },
  ];
  const circles = circlesOf(pairs.map((pair) => ({ ...pair, percent: 90 })));
  expect(circles.map(({ members }) => members)).toEqual([
    [0, 1, 2, 3],
    [4, undefined],
  ]);
});

test("gradebook.csv shows a close match", async () => {
  const copy = readFileSync(join(REFERENCE_ROOT, ANSWER));
  const { run, read } = classOf({ [`ada/${ANSWER}`]: copy, [`bob/${ANSWER}`]: "right" });
  await run();
  expect(read("gradebook.csv")).toMatch(/\nada,.*,Step 2: the reference \(100%\)\r\nbob,.*,\r\n$/);
});
