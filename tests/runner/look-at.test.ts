import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { HangRecord } from "../../grader/runner/hang-record.ts";
import { withHintsFor } from "../../grader/services/progress/hints.ts";
import { useGrader } from "../support/grading.ts";
import { replaceEach } from "../support/submission.ts";
import { FILE } from "./edits.ts";

const { grade, grader } = await useGrader();

const solution = (path, ...edits) =>
  replaceEach(path, readFileSync(join(REFERENCE_ROOT, path), "utf8"), edits);

/** The file that "Look at" names, and the text of its line. */
async function pointer(step, check, files) {
  const [{ at, detail }] = (await grade(step, files, { check, bail: true })).checks;
  const path = at.file.replace("steps/", "");
  return { path, line: (files[path] ?? solution(path)).split("\n")[at.line - 1], detail };
}

describe.concurrent('"Look at"', () => {
  test("names the line of execute that had the effect, in a helper file", async ({ expect }) => {
    const helper = "02-context/lib/tools.ts";
    const files = {
      [FILE]: 'export * from "./lib/tools";',
      [helper]: solution(FILE, ["db.listInvoices(customerId,", 'db.listInvoices("cus_nobody",']),
    };
    expect(await pointer("2", "lists-invoices", files)).toMatchObject({
      path: helper,
      line: expect.stringContaining("cus_nobody"),
    });
  });

  test("names the first line of an execute that had none", async ({ expect }) => {
    const files = {
      [FILE]: solution(FILE, ["await db.listInvoices(customerId, MAX_INVOICES)", "[]"]),
    };
    expect((await pointer("2", "lists-invoices", files)).line).toContain("= requireContext(");
  });

  test("names the tool that ran, and not the last one that the check took", async ({ expect }) => {
    const cached = solution(FILE, ["await db.listInvoices(", "cache ??= await db.listInvoices("]);
    const files = { [FILE]: `let cache;\n${cached}` };
    const { line } = await pointer("2", "two-customers", files);
    expect(line).toMatch(/cache \?\?=|const { db, customerId }/);
  });

  test("names the line that made an agent, in a helper file", async ({ expect }) => {
    const path = "07-docs-search/front-desk.ts";
    const files = { [path]: solution(path, ["...technicalAgent.tools, ", ""]) };
    expect(await pointer("7", "keeps-tools", files)).toMatchObject({
      path,
      line: expect.stringContaining("technicalAgent.clone("),
    });
  });
});

test("a classifier that has no signal gets hints about that, and none about the close event", async () => {
  const path = "extras/streaming/handle-message.ts";
  const files = { [path]: solution(path, ["routing: [], signal }", "routing: [] }"]) };
  const { detail, ...place } = await pointer("streaming", "hang-up", files);
  expect(place.path).toBe(path);

  const check = grader.checksOf(stepById("streaming")).find(({ id }) => id === "hang-up");
  const { hints } = withHintsFor(check, detail);
  expect(hints[0]).toContain("classifier");
  expect(hints.join()).not.toContain("close");
});

test("two ways to fail one check get different hints", async () => {
  const path = "01-one-agent/hello-agent.ts";
  const check = grader.checksOf(stepById("01-one-agent")).find(({ id }) => id === "hello-agent");
  const hintsAfter = async (edit) => {
    const { detail } = await pointer("1", "hello-agent", { [path]: solution(path, edit) });
    return withHintsFor(check, detail).hints.join();
  };

  expect(await hintsAfter(["tools: [getServiceStatus],", ""])).toContain("getServiceStatus");
  const withNoUsage = await hintsAfter(["${inputTokens} input", "some input"]);
  expect(withNoUsage).toContain("usage.inputTokens");
  expect(withNoUsage).not.toContain("getServiceStatus");
});

test("the first hint after a refused request is about the refusal", async () => {
  const path = "01-one-agent/status-tool.ts";
  const edit = ["parameters: z.object({", "parameters: z.object({ site: z.url().nullable(),"];
  const { detail } = await pointer("1", "fetches-page", { [path]: solution(path, edit) });
  expect(detail.hints[0]).toContain("The API refused");
});

test("a process that dies with no line is not blamed on the file that was loaded last", () => {
  const lost = (...files) =>
    new HangRecord().lost({ text: "Out of memory." }, { files }).failure.at;
  expect(lost("handle-message.ts", "postgres-session.ts")).toBeUndefined();
  expect(lost("handle-message.ts", "handle-message.ts")).toEqual({ file: "handle-message.ts" });
});
