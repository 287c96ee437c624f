import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hashOf } from "../../grader/teach/class/attempts/hash.ts";
import { readTree, writeTree, zipOf } from "../support/file-tree.ts";
import { ANSWER, classOf } from "./canned-class.ts";
import { checkReport, reportOf, schemeOf } from "./support.ts";

const TWO = { [`ada/${ANSWER}`]: "right", [`bob/${ANSWER}`]: "wrong" };

test("the gradebook has a row for everyone, and names stay text in a spreadsheet", async () => {
  const { run, read } = classOf({
    [`=1+1/${ANSWER}`]: "right",
    [`${"Müller, Zoë".normalize("NFD")}/${ANSWER}`]: "wrong",
    [`ours/${ANSWER}`]: "fault",
    "none/.DS_Store": "",
    "pat.tar.gz": "x",
    "roster.csv": "x",
  });
  await run();
  expect(read("gradebook.csv").split("\r\n")).toEqual([
    "\uFEFFname,score,out_of,percent,steps_passed,02-context,status,reason,source,id,late,late_penalty,overridden,comment,attempt,attempts,team,close_match",
    "'=1+1,10,10,100,1,10,graded,,'=1+1,'=1+1,,,,,1,1,,",
    '"Müller, Zoë",5,10,50,0,5,graded,,"Müller, Zoë","Müller, Zoë",,,,,1,1,,',
    "none,,,,,,empty,The submission is empty.,none,none,,,,,1,1,,",
    'ours,,,,,,error,"The grader itself failed, so there is no mark yet: Postgres did not start.",ours,ours,,,,,1,1,,',
    "pat,,,,,,unreadable,pat.tar.gz is not a zip. Hand in a .zip.,pat.tar.gz,pat,,,,,1,1,,",
    "",
  ]);
  expect(JSON.parse(read("reports/none.json"))).toMatchObject({
    passed: false,
    problem: "The submission is empty.",
  });
  expect(JSON.parse(read("reports/none.json"))).not.toHaveProperty("marks");
  expect(JSON.parse(read("reports/ours.json"))).toEqual({
    version: 1,
    error: expect.stringContaining("Postgres"),
  });
  expect(read("reports/Müller, Zoë.txt")).toContain("Feedback for Müller, Zoë\nMarks: 5 of 10");
});

test("submissions of one name each keep a row and a report, also where case is ignored", async () => {
  const zip = await zipOf({ [ANSWER]: "wrong" });
  const { run, out } = classOf({ [`ada/${ANSWER}`]: "right", "ADA.zip": zip, "ada (2).zip": zip });
  const { rows } = await run();
  expect(rows.map(({ name, source, mark }) => [name, source, mark?.score])).toEqual([
    ["ada", "ada", 10],
    ["ada (2)", "ada (2).zip", 5],
    ["ADA (3)", "ADA.zip", 5],
  ]);
  expect(rows[0]?.reason).toContain("ada and ADA.zip have the same name");
  expect(readdirSync(join(out, "reports"))).toHaveLength(6);
});

test.each(["results", "marks/week 1"])(
  "--out %s within the class's folder is no submission",
  async (outPath) => {
    const { run } = classOf(TWO, outPath);
    await run();
    expect((await run()).rows.map(({ name }) => name)).toEqual(["ada", "bob"]);
  },
);

test.each([
  [{ "notes.txt": "" }, /no submission/],
  [{ [ANSWER]: "right" }, /one learner's steps/],
])("a folder that holds no class is a wrong call", async (tree, message) => {
  await expect(classOf(tree).run()).rejects.toThrow(message);
});

describe("a second run", () => {
  test("grades only what changed, and what the grader failed on", async () => {
    const { dir, run } = classOf({ ...TWO, [`cy/${ANSWER}`]: "fault" });
    await run();
    writeTree(dir, { [`bob/${ANSWER}`]: "better", "ada/.DS_Store": "" });
    expect((await run()).graded).toEqual(["better", "fault"]);
  });

  test.each([
    ["seed", { scheme: schemeOf(["02-context"], { seed: 2 }) }],
    ["strict", { scheme: schemeOf(["02-context"], { strict: true }) }],
    ["isolated", { scheme: schemeOf(["02-context"], { isolated: true }) }],
    ["steps", { scheme: schemeOf(["02-context", "03-triage"]) }],
    ["workbook", { buildKey: "newer" }],
    ["--regrade", { regrade: true }],
  ])("grades again after a change of %s", async (_, change) => {
    const { run } = classOf(TWO);
    await run();
    expect((await run({ ...change, changeAssignment: true })).graded).toEqual(["right", "wrong"]);
  });

  test("marks by new weights without grading", async () => {
    const { run, read } = classOf(TWO);
    await run();
    const scheme = schemeOf(["02-context"]);
    Object.assign(scheme.steps[0], { points: 8, weights: { first: 3 } });
    expect((await run({ scheme, changeAssignment: true })).graded).toEqual([]);
    expect(read("reports/bob.txt")).toContain("Marks: 6 of 8");
  });

  test("goes on from an interruption", async () => {
    const { run } = classOf(TWO);
    const stop = new AbortController();
    await expect(
      run({ jobs: 1, signal: stop.signal, onRow: () => stop.abort() }),
    ).rejects.toThrow();
    expect((await run()).graded).toEqual(["wrong"]);
  });

  test("does not trust a damaged record", async () => {
    const { run, out } = classOf(TWO);
    await run();
    const saved = join(out, ".workbook-class/saved");
    const records = Object.entries(readTree(saved));
    writeTree(
      saved,
      Object.fromEntries(records.map(([key, text]) => [key, text.replaceAll("failed", "passed")])),
    );
    expect((await run()).graded).toEqual(["wrong"]);
  });

  test("keeps those whom its download lacks, and regrades them when the rules change", async () => {
    const { run, beside } = classOf(TWO);
    await run();
    const late = beside("late", { [`cy/${ANSWER}`]: "late" });
    const { rows, graded } = await run({}, late);
    expect([rows.map(({ name }) => name), graded]).toEqual([["ada", "bob", "cy"], ["late"]]);
    expect((await run({ buildKey: "newer" }, late)).graded).toEqual(["late", "right", "wrong"]);
  });

  test("with --only grades one learner, and keeps the others' new work for later", async () => {
    const { dir, run, beside } = classOf(TWO);
    await run();
    writeTree(dir, {
      [`ada/${ANSWER}`]: "worse",
      [`bob/${ANSWER}`]: "right",
      [`cy/${ANSWER}`]: "new",
    });
    const { rows, graded } = await run({ only: ["Bob"], buildKey: "newer" });
    expect(graded).toEqual(["right"]);
    expect(rows.map(({ mark, status }) => mark?.score ?? status)).toEqual([
      "pending",
      10,
      "pending",
    ]);
    expect((await run({ only: ["ada"] })).rows.map(({ mark }) => mark?.score)).toEqual([
      5,
      10,
      undefined,
    ]);
    expect(
      (await run({}, beside("other", { [`bob/${ANSWER}`]: "right" }))).rows[2].mark.score,
    ).toBe(5);
  });

  test("with --prune removes the reports of those who have gone, and loses nothing of the instructor's", async () => {
    const { dir, out, run } = classOf({ ...TWO, [`cy/${ANSWER}`]: "right" });
    writeTree(out, { "report.html": "my own page", "reports/notes.txt": "my notes" });
    await run();
    writeTree(out, { "gradebook.csv": "with late penalties", "reports/cy.txt": "Well done, Cy" });
    for (const name of ["bob", "cy"]) rmSync(join(dir, name), { recursive: true });
    await run({ prune: true });
    expect(readdirSync(join(out, ".workbook-class/work"))).toHaveLength(1);
    expect(readdirSync(join(out, "reports")).sort()).toEqual(["ada.json", "ada.txt", "notes.txt"]);
    expect(readTree(join(out, "edited"))).toEqual({
      "report.html": "my own page",
      "gradebook.csv": "with late penalties",
      "cy.txt": "Well done, Cy",
    });
  });

  test("leaves a newer workbook's results alone", async () => {
    const { run, out } = classOf(TWO);
    const newer = { ".workbook-class/state.json": '{ "version": 4 }' };
    writeTree(out, newer);
    await expect(run()).rejects.toThrow("newer workbook");
    expect(readTree(out)).toEqual(newer);
  });
});

test.skipIf(process.platform !== "linux")("names that are not UTF-8 are marked", async () => {
  const { dir, run } = classOf({});
  const latin1 = (path: string) => Buffer.from(join(dir, path), "latin1");
  mkdirSync(latin1("José/02-context"), { recursive: true });
  writeFileSync(latin1(`José/${ANSWER}`), "right");
  writeFileSync(latin1("José/résumé.txt"), "");
  writeFileSync(latin1("Zoë.zip"), await zipOf({ [ANSWER]: "right" }));
  expect((await run()).rows).toMatchObject([
    { name: "José", mark: { score: 10 } },
    { name: "Zoë", mark: { score: 10 } },
  ]);
});

describe("overrides.yaml", () => {
  const withOverrides = async (text: string) => {
    const given = classOf({ ...TWO, "007.zip": "junk" });
    await given.run();
    writeTree(given.out, { "overrides.yaml": `version: 1\nlearners:\n${text}` });
    return given;
  };

  test("sets marks in every later run, and the feedback says so", async () => {
    const { run, read } = await withOverrides(
      "  Bob: { steps: { 2: 8 }, late: true, comment: '=Remarked' }\n  007: { score: 6 }",
    );
    const scheme = schemeOf(["02-context"], { latePenalty: 25 });
    await run({ scheme, changeAssignment: true });
    const { rows } = await run({ scheme, regrade: true });
    expect(rows.map(({ mark }) => mark?.score)).toEqual([6, 10, 6]);
    expect(read("gradebook.csv")).toContain(
      "\nbob,6,10,60,0,8,graded,,bob,bob,late,2,yes,'=Remarked,1,1,,\r",
    );
    expect(read("reports/bob.txt")).toMatch(
      /Marks: 6 of 10\n.*02-context to 8 of 10, in place of 5\.\n.*25% of 8: 2\.\n\nFrom your instructor:\n {2}=Remarked/,
    );
  });

  test("starts with examples that are valid for the assignment", async () => {
    const { run, read, out } = classOf({
      [`Learner One/${ANSWER}`]: "wrong",
      [`Learner Two/${ANSWER}`]: "wrong",
    });
    await run();
    writeTree(out, { "overrides.yaml": read("overrides.yaml").replaceAll("  # ", "  ") });
    expect((await run()).rows.map(({ mark }) => mark.score)).toEqual([8, 9]);
  });

  test.each([
    ["  bo: { score: 1 }", /No learner has the id or the name "bo". Did you mean "bob"/],
    ["  bob: { mark: 1 }", /learners.bob has no field "mark"/],
    ["  bob: { steps: { 2: 85 } }", /Line 3: 85 .* out of 10/],
    ["  bob:\n    comment: Good\n    score: 72", /Line 5: 72 is too much for bob.*out of 10/],
    ["  bob:\n    score: -1", /Line 4: learners.bob.score must be a number from 0/],
    ["  bob:\n    steps:\n      4: 5", /Line 5: 04-guardrail is not marked/],
    ["  bob: { steps: { 2: 5, context: 6 } }", /Line 3: 02-context has two marks/],
    ["  bob: { late: true }", /Line 3: `late` has no effect/],
    ["  bob: {}", /Line 3: .* sets nothing/],
    ["  bob: { attempt: 2 }", /Line 3: bob has no attempt 2.*1 {2}bob/s],
    ["  007: { attempt: 1 }", /Line 3: Attempt 1 of 007 cannot be graded/],
    ["  bob: { score: 1 }\n  Bob: { score: 2 }", /names bob twice/],
  ])("with %j is refused", async (text, message) => {
    await expect((await withOverrides(text)).run()).rejects.toThrow(message);
  });
});

test("results of version 1 keep their marks until the work is given again", async () => {
  const { run, out, read, beside } = classOf({ [`late/${ANSWER}`]: "right" });
  const marks = {
    score: 7.5,
    outOf: 10,
    steps: { "02-context": { score: 7.5, outOf: 10, checks: {} } },
  };
  const old = reportOf({ "02-context": [checkReport("old", { message: "As it was said" })] });
  const files = {
    "reports/ada.json": JSON.stringify({ ...old, marks }),
    "reports/junk.json": JSON.stringify({ ...old, problem: "It is empty.", marks }),
    "gradebook.csv": "name,status,source\nada,graded,ada.zip\njunk,empty,junk\n",
  };
  const ledger = Object.entries(files).map(([path, text]) => `${hashOf(text)} ${path}\n`);
  writeTree(out, {
    ...files,
    ".workbook-class/state.json": '{ "version": 1 }',
    ".workbook-class/ledger.txt": ledger.join(""),
  });
  await run();
  expect((await run()).rows).toMatchObject([
    {
      name: "ada",
      source: "ada.zip",
      mark: { score: 7.5 },
      reason: expect.stringContaining("1.0.0"),
    },
    { name: "junk", status: "empty" },
    { name: "late", mark: { score: 10 } },
  ]);
  expect(read("reports/ada.txt")).toContain("As it was said");
  const { rows } = await run({}, beside("again", { [`ada/${ANSWER}`]: "right" }));
  expect(rows[0]).toMatchObject({ name: "ada", mark: { score: 10 }, reason: "" });

  const first = await run({}, beside("first", { "ada.zip": await zipOf({ [ANSWER]: "wrong" }) }));
  expect(first.rows[0]).toMatchObject({ name: "ada", status: "ambiguous" });
});
