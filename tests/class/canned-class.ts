import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GradeRequest, Grader } from "../../grader/runner/grader.ts";
import { type ClassRequest, gradeClass } from "../../grader/teach/class/grade-class.ts";
import { type PlanOptions, withPlan } from "../../grader/teach/class/plan.ts";
import { classPageRenderer } from "../../grader/web/saved-pages.ts";
import { type Tree, writeTree } from "../support/file-tree.ts";
import { checkReport, reportOf, schemeOf, scratch } from "./support.ts";

export const ANSWER = "02-context/billing-tools.ts";

type Options = PlanOptions &
  Partial<Pick<ClassRequest, "scheme" | "jobs" | "signal" | "onRow">> & { buildKey?: string };

/**
 * Runs `class` on a grader that runs no code, for tests of what surrounds the verdicts. An answer
 * of "right" passes, "fault" breaks the grader, and any other is the message of a failed check.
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
    async grade({ module, isolated }: GradeRequest) {
      const answer = readFileSync(join(module.root, ANSWER), "utf8");
      const isStub = answer.includes("isTouched");
      if (!isStub && isolated === scheme.isolated) graded.push(answer);
      if (answer === "fault") throw new Error("Postgres did not start.");
      const at = { file: `steps/${ANSWER}`, line: 1 };
      const failure = { message: answer, at };
      const first = checkReport("first", isStub ? failure : {});
      const second = checkReport("second", answer === "right" ? {} : failure);
      return reportOf({ "02-context": [first, second] });
    },
  } as unknown as Grader;
  const renderPage = await classPageRenderer();
  const { rows } = await withPlan({ path, outDir, scheme }, options, (plan) =>
    gradeClass(grader, { ...plan, jobs, signal, onRow, renderPage }),
  );
  return { rows, graded: graded.sort() };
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
