import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GradeRequest, Grader } from "../../grader/runner/grader.ts";
import { type ClassRequest, gradeClass } from "../../grader/teach/class/grade-class.ts";
import { ResultsFolder } from "../../grader/teach/class/results-folder.ts";
import { readRoster } from "../../grader/teach/class/roster.ts";
import { classPageRenderer } from "../../grader/web/saved-pages.ts";
import { checkReport, reportOf, schemeOf } from "./support.ts";

export const ANSWER = "02-context/billing-tools.ts";

/**
 * Runs `class` on a grader that runs no code, for tests of what surrounds the verdicts. An answer
 * of "right" passes, "fault" breaks the grader, and any other is the message of a failed check.
 */
export async function gradeCanned(
  dir: string,
  out: string,
  { buildKey = "build", ...request }: Partial<ClassRequest> & { buildKey?: string } = {},
) {
  const graded: string[] = [];
  const grader = {
    buildKey,
    resources: { options: {} },
    checksOf: () => [checkReport("first"), checkReport("second")],
    async grade({ module }: GradeRequest) {
      const answer = readFileSync(join(module.root, ANSWER), "utf8");
      graded.push(answer);
      if (answer === "fault") throw new Error("Postgres did not start.");
      const second = checkReport("second", answer === "right" ? {} : { message: answer });
      return reportOf({ "02-context": [checkReport("first"), second] });
    },
  };
  const { rows } = await gradeClass(grader as unknown as Grader, {
    roster: readRoster(dir, out),
    results: new ResultsFolder(out),
    scheme: schemeOf(["02-context"]),
    jobs: 2,
    renderPage: await classPageRenderer(),
    ...request,
  });
  return { rows, graded: graded.sort() };
}
