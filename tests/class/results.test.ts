import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRoster } from "../../grader/teach/class/roster.ts";
import { readTree, type Tree, writeTree, zipOf } from "../support/file-tree.ts";
import { ANSWER, gradeCanned } from "./canned-class.ts";
import { schemeOf, scratch } from "./support.ts";

const TWO = { [`ada/${ANSWER}`]: "right", [`bob/${ANSWER}`]: "wrong" };

function classOf(tree: Tree, outPath = "../out") {
  const dir = join(scratch(), "in");
  const out = join(dir, outPath);
  writeTree(dir, tree);
  const run = (request?: Parameters<typeof gradeCanned>[2]) => gradeCanned(dir, out, request);
  const read = (path: string) => readFileSync(join(out, path), "utf8");
  return { dir, out, run, read };
}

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
    "\uFEFFname,score,out_of,percent,steps_passed,02-context,status,reason,source",
    "'=1+1,10,10,100,1,10,graded,,'=1+1",
    '"Müller, Zoë",5,10,50,0,5,graded,,"Müller, Zoë"',
    "none,0,10,0,0,0,empty,The submission is empty.,none",
    'ours,,,,,,error,"The grader itself failed, so there is no mark yet: Postgres did not start.",ours',
    "pat,0,10,0,0,0,unreadable,pat.tar.gz is not a zip. Hand in a .zip.,pat.tar.gz",
    "",
  ]);
  expect(JSON.parse(read("reports/none.json"))).toMatchObject({
    passed: false,
    problem: "The submission is empty.",
  });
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
])("a folder that holds no class is a wrong call", (tree, message) => {
  const { dir, out } = classOf(tree);
  expect(() => readRoster(dir, out)).toThrow(message);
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
    expect((await run(change)).graded).toEqual(["right", "wrong"]);
  });

  test("marks by new weights without grading", async () => {
    const { run, read } = classOf(TWO);
    await run();
    const scheme = schemeOf(["02-context"]);
    Object.assign(scheme.steps[0], { points: 8, weights: { first: 3 } });
    expect((await run({ scheme })).graded).toEqual([]);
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

  test("removes the reports of those who have gone, and loses nothing of the instructor's", async () => {
    const { dir, out, run } = classOf({ ...TWO, [`cy/${ANSWER}`]: "right" });
    writeTree(out, { "report.html": "my own page", "reports/notes.txt": "my notes" });
    await run();
    writeTree(out, { "gradebook.csv": "with late penalties", "reports/cy.txt": "Well done, Cy" });
    for (const name of ["bob", "cy"]) rmSync(join(dir, name), { recursive: true });
    await run();
    expect(readdirSync(join(out, "reports")).sort()).toEqual(["ada.json", "ada.txt", "notes.txt"]);
    expect(readTree(join(out, "edited"))).toEqual({
      "report.html": "my own page",
      "gradebook.csv": "with late penalties",
      "cy.txt": "Well done, Cy",
    });
  });

  test("leaves a newer workbook's results alone", async () => {
    const { run, out } = classOf(TWO);
    const newer = { ".workbook-class/state.json": '{ "version": 2 }' };
    writeTree(out, newer);
    await expect(run()).rejects.toThrow("newer workbook");
    expect(readTree(out)).toEqual(newer);
  });
});
