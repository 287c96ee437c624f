import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../../grader/teach/marks/formats.ts";
import { markReport } from "../../grader/teach/marks/marks.ts";
import { runCli } from "../support/cli.ts";
import { readTree, writeTree } from "../support/file-tree.ts";
import { checkReport, HOSTILE, reportOf, schemeOf, scratch } from "./support.ts";

const SEED = 48151623;
const SCHEME = schemeOf(["01-one-agent", "02-context"]);
const REPORT = markReport(
  {
    report: reportOf(
      {
        "01-one-agent": [checkReport("fine")],
        "02-context": [
          checkReport("good"),
          checkReport("bad", {
            message: HOSTILE,
            output: "a\0b\uD800c\uFFFF",
            at: { file: "steps/02-context/billing-tools.ts", line: 12 },
          }),
          checkReport("slow", { message: "It overran.", status: "timeout" }),
          checkReport("slow-too", { message: "It overran.", status: "timeout" }),
          checkReport("extra", { message: "Not yet.", required: false }),
        ],
      },
      { seed: SEED },
    ),
  },
  SCHEME,
);

const render = async (format: keyof typeof FORMATS, scheme = SCHEME) =>
  (await FORMATS[format]())(REPORT, scheme);

/** Throws on anything that is not well-formed XML. */
function elementsOf(xml: string) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) =>
    elements.push({ tag: name, text: "", ...attributes }),
  );
  parser.on("text", (text) => {
    if (text.trim()) elements.at(-1).text += text;
  });
  parser.write(xml).close();
  return (tag: string) => elements.filter((element) => element.tag === tag);
}

test("JUnit XML is well formed whatever a learner printed, and stretch checks fail no build", async () => {
  const all = elementsOf(await render("junit"));
  expect(all("testsuites")).toMatchObject([
    { tests: "6", failures: "3", skipped: "1", time: "9.000" },
  ]);
  expect(all("testsuite")).toMatchObject([{ failures: "0" }, { tests: "5", failures: "3" }]);
  expect(all("testcase")[2]).toMatchObject({
    classname: "02-context",
    file: "steps/02-context/billing-tools.ts",
    line: "12",
  });
  expect(all("failure")).toMatchObject([
    { message: HOSTILE },
    { type: "timeout" },
    { type: "timeout" },
  ]);
  expect(all("system-out")[0].text).toBe("a\uFFFDb\uFFFDc\uFFFD");
  expect(all("script")).toEqual([]);
});

test("Gradescope gets a score for each check, and all text as text", async () => {
  const results = JSON.parse(await render("gradescope"));
  expect(results).toMatchObject({ score: 12.5, output_format: "text", test_output_format: "text" });
  expect(results.tests.map(({ status, score, max_score }) => [status, score, max_score])).toEqual([
    ["passed", 10, 10],
    ["passed", 2.5, 2.5],
    ["failed", 0, 2.5],
    ["failed", 0, 2.5],
    ["failed", 0, 2.5],
    ["failed", 0, 0],
  ]);
});

test("held results give away no mark or verdict outside the tests, which Gradescope hides", async () => {
  const held = JSON.parse(await render("gradescope", { ...SCHEME, visibility: "after_due_date" }));
  expect(held).toMatchObject({ score: 12.5, visibility: "after_due_date" });
  expect(held.output).toMatch(
    /^Your marks .* after the due date\.\nWork was found in: Step 1[^\n]*$/,
  );
  expect(held.tests[0].output).toContain("2.5 of 10 points");
  expect(held.tests.filter((each) => "visibility" in each)).toEqual([]);
});

test("Markdown keeps a learner's text within a fence that it cannot close", async () => {
  const markdown = await render("markdown");
  const outsideFences = markdown.replace(/^(`{3,})text\n.*?^\1`*$/gms, "");
  expect(markdown).toContain("<script>");
  expect(outsideFences).not.toMatch(/<script>|# heading/);
  expect(outsideFences).toContain(
    "| Step 2 · Context and authorisation | ❌ 1 of 4 checks passed | 2.5 of 10 |",
  );
});

test("feedback says what each failure cost, and explains a shared cause once", async () => {
  const feedback = await render("terminal");
  expect(feedback).toContain("Marks: 12.5 of 20");
  expect(feedback).toContain("✗ title of slow (timeout) [0 of 2.5]");
  expect(feedback).toContain('For the same reason as "title of slow".');
  expect(feedback).toContain("Not yet.");
});

test.each(["terminal", "junit", "gradescope", "markdown"] as const)(
  "%s keeps the seed secret",
  async (format) => {
    expect(await render(format)).not.toContain(String(SEED));
  },
);

describe("grade", () => {
  test("tells Gradescope that an unreadable submission has no mark, and why", async () => {
    const cwd = scratch();
    writeTree(cwd, { "work.zip": "not a zip" });
    const { code, stdout } = await runCli(
      ["grade", "--submission", "work.zip", "--reporter", "gradescope"],
      { cwd },
    );
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      extra_data: { graded: false },
      output: expect.stringContaining("work.zip is damaged"),
    });
  });

  test.each([
    ["--submission work.zip --out work.zip", /would overwrite/],
    ["--submission missing.zip --reporter json", /^\{"version":1,"error":.*There is nothing at/],
  ])("%s is a wrong call", async (flags, message) => {
    const cwd = scratch();
    writeTree(cwd, { "work.zip": "my work" });
    const { code, stdout, stderr } = await runCli(["grade", ...flags.split(" ")], { cwd });
    expect(code).toBe(2);
    expect((stdout + stderr).replace(/\s+/g, " ")).toMatch(message);
    expect(readTree(cwd)).toEqual({ "work.zip": "my work" });
  });
});
