import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../grader/errors.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { readCourseFile } from "../../grader/teach/marks/course-file.ts";
import { markReport, percentOf } from "../../grader/teach/marks/marks.ts";
import { schemeFor } from "../../grader/teach/marks/scheme.ts";
import { checkReport, reportOf, schemeOf, scratch } from "./support.ts";

const COURSE = `version: 1
title: Agents für Anfänger
steps:
  guardrail:
    points: 20
    checks: { blocks-off-topic: 3 }
  01-2: 2.5 # each
isolated: true
seed: 4815
`;

function courseFile(content: string | Buffer): string {
  const file = join(scratch(), "course.yaml");
  writeFileSync(file, content);
  return file;
}

describe("the course file", () => {
  const asJson = JSON.stringify(
    {
      version: 1,
      title: "Agents für Anfänger",
      steps: { 4: { points: 20, checks: { "blocks-off-topic": 3 } }, 1: 2.5, "02-context": 2.5 },
      isolated: true,
      seed: 4815,
    },
    null,
    "\t",
  );

  test.each([
    ["YAML", COURSE],
    ["a BOM and CRLF", `\uFEFF${COURSE.replaceAll("\n", "\r\n")}`],
    ["no-break spaces", COURSE.replaceAll(" ", "\u00A0")],
    ["JSON", asJson],
    ["numbers in quotes", asJson.replace(/: ([\d.]+)/g, ': "$1"')],
  ])("is read from %s", async (_, text) => {
    expect(await readCourseFile(courseFile(text))).toMatchObject({
      title: "Agents für Anfänger",
      steps: [
        { step: { id: "01-one-agent" }, points: 2.5 },
        { step: { id: "02-context" }, points: 2.5 },
        { step: { id: "04-guardrail" }, points: 20, weights: { "blocks-off-topic": 3 } },
      ],
      strict: false,
      isolated: true,
      seed: 4815,
    });
  });

  test.each([
    ["2026-10-14", "2026-10-14 23:59:59"],
    ["2026-10-14T09:00", "2026-10-14 09:00:59"],
  ])("reads due: %s to the end of what it names", async (given, due) => {
    const text = `version: 1\ndue: ${given}\nlatePenalty: 10%`;
    expect(await readCourseFile(courseFile(text))).toMatchObject({ due, latePenalty: 10 });
  });

  test("needs only its version", async () => {
    const { steps, ...rest } = await readCourseFile(courseFile("version: 1"));
    expect(steps.map(({ points }) => points)).toEqual(Array(8).fill(10));
    expect(rest).toEqual({ strict: false, isolated: false, labs: [] });
  });

  test("in the instructor's guide is valid", async () => {
    const guide = readFileSync(join(PACKAGE_ROOT, "docs/teaching.md"), "utf8");
    const { steps } = await readCourseFile(courseFile(/```yaml\n(.*?)```/s.exec(guide)?.[1] ?? ""));
    expect(steps.reduce((sum, { points }) => sum + points, 0)).toBe(100);
  });

  test.each([
    ["", /must be YAML or JSON with fields/],
    ["steps: { 1: 5 }", /version must be 1/],
    ["version: 2\nnew: true", /has version 2.*Update the workbook/],
    ["version: 1\nisolate: true", /no field "isolate".*labs, steps, strict, isolated, .*seed/],
    ["version: 1\nstrict: maybe", /strict must be true or false/],
    ["version: 1\ndue: 14/10/2026", /due must be a date and time.*2026-10-14 23:59/],
    ["version: 1\ndue: 2026-02-30", /due must be a date/],
    ["version: 1\nlatePenalty: 110%", /latePenalty must be a percentage/],
    ["version: 1\nlatePenalty: 0.5", /Line 2: latePenalty could mean 0.5% or 50%/],
    ['version: 1\n\nlatePenalty: "1"', /Line 3: latePenalty could mean 1% or 100%/],
    ["version: 1\nseed: -1", /seed must be a whole number/],
    ["version: 1\nseed: 123456789012345678901", /seed must be a whole number/],
    ["version: 1\ntitle: { a: b }", /title must be text/],
    ["version: 1\nsteps: [1, 2]", /steps must give points by step/],
    ["version: 1\nsteps: {}", /lists no step/],
    ["version: 1\nsteps: { 9: 5 }", /no step "9".*04-guardrail/s],
    ["version: 1\nsteps: { 1: -5 }", /steps\.1\.points must be a number from 0/],
    ["version: 1\nsteps:\n  1: 2,5", /steps\.1\.points must be a number/],
    ["version: 1\nsteps: { 1: { weight: 5 } }", /steps\.1 has no field "weight".*points, checks/],
    ["version: 1\nsteps: { 1-4: 5, guardrail: 9 }", /04-guardrail twice: as 1-4 and guardrail/],
    ["version: 1\nsteps:\n  1: 5\n  1: 6", /unique at line 4/],
    [
      "version: 1\nsteps: { 4: { points: 5, checks: { blocks: 1 } } }",
      /no check "blocks".*blocks-off-topic/,
    ],
    [Buffer.from("\uFEFFversion: 1", "utf16le"), /not UTF-8/],
  ])("%j is refused", async (text, message) => {
    const error = await readCourseFile(courseFile(text)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
  });

  test("gives way to the command line, which cannot add a step to it", async () => {
    const course = courseFile(COURSE);
    expect(await schemeFor(["4"], { course, seed: 0, strict: true })).toMatchObject({
      steps: [{ points: 20 }],
      seed: 0,
      strict: true,
      isolated: true,
    });
    await expect(schemeFor(["3"], { course })).rejects.toThrow("does not list 03-triage");
  });
});

describe("marks", () => {
  const checks = [
    checkReport("a"),
    checkReport("b", { message: "no" }),
    checkReport("c", { message: "slow", status: "timeout" }),
    checkReport("extra", { required: false }),
  ];

  test.each([
    ["the required checks share the points", {}, false, 3.33],
    ["stretch checks count under strict", {}, true, 5],
    ["a weight changes a share", { a: 6 }, false, 7.5],
    ["a weight of 0 drops a check", { b: 0, c: 0 }, false, 10],
    ["a stretch check with a weight counts", { extra: 2 }, false, 6],
  ])("%s", (_, weights, strict, score) => {
    const scheme = schemeOf(["02-context"], { strict });
    scheme.steps[0].weights = weights;
    const { marks } = markReport({ report: reportOf({ "02-context": checks }) }, scheme);
    expect(marks).toMatchObject({ score, outOf: 10 });
  });

  test.each([
    ["passed earns nothing", ["a"], 0, { score: 0, outOf: 0, given: true }],
    ["failed costs its share of all", ["b"], 1.67, { score: -3.3333, outOf: 0, given: true }],
    ["failed takes no step below 0", ["a", "b"], 0, { score: 0, outOf: 0, given: true }],
    ["earns where nothing else can", ["a", "b", "c"], 3.33, { score: 0, outOf: 3.3333 }],
  ])("a check that passes before the work, %s", (_, ids, score, mark) => {
    const verdicts = { report: reportOf({ "02-context": checks }), givens: { "02-context": ids } };
    const { marks } = markReport(verdicts, schemeOf(["02-context"]));
    expect(marks).toMatchObject({ score, outOf: 10 });
    expect(marks.steps["02-context"].checks[ids.at(-1)]).toEqual(mark);
  });

  test.each([
    ["passed", {}],
    ["failed", { message: "no" }],
  ])("an unmarked check that %s moves no mark", (_, outcome) => {
    const marksOf = (all, strict, given) =>
      markReport(
        { report: reportOf({ "02-context": all }), givens: { "02-context": given } },
        schemeOf(["02-context"], { strict }),
      ).marks;
    const withIt = [checkReport("new", { ...outcome, unmarked: true }), ...checks];
    for (const strict of [false, true]) {
      for (const given of [[], ["b"], ["new"]]) {
        expect(marksOf(withIt, strict, given)).toMatchObject(marksOf(checks, strict, given));
      }
    }
  });

  test("short of full marks is never 100%", () => {
    expect([79.99, 80].map((score) => percentOf({ score, outOf: 80 }))).toEqual([99.9, 100]);
  });

  test("the total is the sum of the steps as they are shown", () => {
    const steps = { "01-one-agent": checks, "02-context": checks, "03-triage": checks };
    const { marks } = markReport({ report: reportOf(steps) }, schemeOf(Object.keys(steps)));
    expect(marks).toMatchObject({ score: 9.99, outOf: 30 });
  });
});
