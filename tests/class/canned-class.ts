import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { GradeRequest, Grader } from "../../grader/runner/grader.ts";
import { type ClassRequest, gradeClass } from "../../grader/teach/class/grade-class.ts";
import { type PlanOptions, withPlan } from "../../grader/teach/class/plan.ts";
import { renderClassSummary } from "../../grader/teach/class/summary.ts";
import { classPageRenderer } from "../../grader/web/saved-pages.ts";
import { type Tree, writeTree } from "../support/file-tree.ts";
import { checkReport, reportOf, schemeOf, scratch } from "./support.ts";

export const ANSWER = "02-context/billing-tools.ts";
export const TRIAGE = "03-triage/agents.ts";

type Options = PlanOptions &
  Partial<Pick<ClassRequest, "scheme" | "jobs" | "signal" | "onRow">> & {
    buildKey?: string;
    withPage?: boolean;
  };

/**
 * Runs `class` on a grader that runs no code, for tests of what surrounds the verdicts. An answer
 * that starts with "right" passes, "fault" breaks the grader, and any other is the message of a failed check.
 */
export async function gradeCanned(path: string, outDir: string, options: Options = {}) {
  const {
    buildKey = "canned",
    scheme = schemeOf(["02-context"]),
    jobs = 2,
    signal,
    onRow,
  } = options;
  const graded: string[] = [];
  const grader = {
    buildKey,
    options: {},
    checksOf: () => [checkReport("first"), checkReport("second")],
    async grade({ module, isolated, steps }: GradeRequest) {
      const answers = steps.map(({ id }) => {
        const path = [ANSWER, TRIAGE].find((file) => file.startsWith(id));
        const file = join(module.root, path);
        const answer = existsSync(file) ? readFileSync(file, "utf8") : "TODO";
        return { id, path, answer, isStub: answer.includes("TODO") };
      });
      const checksFor = ({ path, answer, isStub }) => {
        if (!isStub && isolated === scheme.isolated) graded.push(answer);
        if (answer === "fault") throw new Error("Postgres did not start.");
        const failure = { message: answer, at: { file: `steps/${path}`, line: 1 } };
        const first = checkReport("first", isStub ? failure : {});
        return [first, checkReport("second", answer.startsWith("right") ? {} : failure)];
      };
      const report = reportOf(Object.fromEntries(answers.map((own) => [own.id, checksFor(own)])));
      if (answers[0].answer !== "tampers") return report;
      const tampering = { step: answers[0].id, text: "It replaced process.send." };
      return { ...report, problem: tampering.text, tampering };
    },
  } as unknown as Grader;
  const renderPage = options.withPage ? await classPageRenderer() : () => [];
  return withPlan({ path, outDir, scheme }, options, async (plan) => {
    const outcome = await gradeClass(grader, { ...plan, jobs, signal, onRow, renderPage });
    const said = renderClassSummary(outcome, plan, "out").replace(/\s+/g, " ");
    return { rows: outcome.rows, changed: outcome.changes.marks, said, graded: graded.sort() };
  });
}

/** A class's folder, with its results beside it unless `outPath` says otherwise. */
export function classOf(tree: Tree, outPath = "../out") {
  const dir = join(scratch(), "in");
  const out = join(dir, outPath);
  writeTree(dir, tree);
  const run = (options?: Options, path = dir) => gradeCanned(path, out, options);
  const read = (path: string) => readFileSync(join(out, path), "utf8");
  /** Writes a file or a folder beside the class's, and gives its path. */
  const beside = (name: string, content: string | Buffer | Tree) => {
    const path = join(dir, "..", name);
    const isFile = typeof content === "string" || Buffer.isBuffer(content);
    if (isFile) writeTree(join(dir, ".."), { [name]: content });
    else writeTree(path, content);
    return path;
  };
  return { dir, out, run, read, beside };
}
