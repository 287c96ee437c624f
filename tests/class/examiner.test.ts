import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Examiner } from "../../grader/teach/marks/examiner.ts";
import { markReport } from "../../grader/teach/marks/marks.ts";
import { checkReport, reportOf, schemeOf } from "./support.ts";

const scheme = schemeOf(["01-one-agent"]);
const TIMEOUT = { status: "timeout", message: "It overran." } as const;

/** "busy" times out beside other work, "stuck" always does, and "slow" takes a while to pass. */
function examinerOnBusyMachine() {
  const runs: string[] = [];
  let running = 0;
  const grade = async ({ module: { name } }) => {
    if (name === "steps")
      return reportOf({ "01-one-agent": [checkReport("a", { message: "TODO" })] });
    runs.push(name);
    running++;
    await tick();
    const isCrowded = running > 1;
    for (let turn = 0; name === "slow" && turn < 50; turn++) await tick();
    running--;
    const overran = name === "stuck" || (name === "busy" && isCrowded);
    return reportOf({ "01-one-agent": [checkReport("a", overran ? TIMEOUT : {})] });
  };
  const examiner = new Examiner({ grade, buildKey: "canned" }, scheme);
  const scoreOf = async (name: string) =>
    markReport(await examiner.examine({ name }), scheme).marks.score;
  return { scoreOf, runs };
}

test("a timeout costs marks only if it happens again with nothing else running", async () => {
  const { scoreOf, runs } = examinerOnBusyMachine();
  expect(await Promise.all(["slow", "busy", "stuck"].map(scoreOf))).toEqual([10, 10, 0]);
  expect(runs.sort()).toEqual(["busy", "busy", "slow", "stuck", "stuck"]);
});
