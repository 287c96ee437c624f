import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { releasedTexts } from "../../grader/course/stubs.ts";
import { transform } from "../../grader/course/transform.ts";
import { type Files, readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT } from "../../grader/paths.ts";
import { findMatches } from "../../grader/teach/class/matches/matches.ts";
import { minified, PRACTICE_DESKS } from "../../grader/teach/stand-ins/compiled-reference.ts";
import { withoutStandIns } from "../../grader/teach/submission/without-stand-ins.ts";
import { DISGUISES, type Texts } from "./disguises.ts";

const RELEASED = join(PACKAGE_ROOT, "tests/released");
const WHOLE = join(PACKAGE_ROOT, "tests/corpus/whole");

const textsOf = (files: Files): Texts =>
  Object.fromEntries([...files].map(([path, bytes]) => [path, String(bytes)]));
const filesOf = (texts: Texts): Files =>
  new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

async function standInsFrom(dir: string): Promise<Texts> {
  const texts = {};
  for (const [path, source] of readFiles(dir)) {
    if (/^0.*\.ts$/.test(path)) texts[path.replace(/ts$/, "js")] = String(await minified(source));
  }
  return texts;
}

/** The numbers of the steps that count as not started. */
async function voided(texts: Texts): Promise<string> {
  const { remarks } = await withoutStandIns({ files: filesOf(texts), remarks: [] });
  return remarks.map((remark) => /^Step (\d) counts as not started/.exec(remark)?.[1]).join("");
}

const standIns = JSON.parse(readFileSync(join(RELEASED, "1.1.0/handout/stand-ins.json"), "utf8"));
const reference = textsOf(readFiles(REFERENCE_ROOT));
const thorough = textsOf(readFiles(join(WHOLE, "thorough")));

test.each(Object.keys(DISGUISES))("1.1.0's stand-ins earn nothing: %s", async (name) => {
  expect(await voided(await DISGUISES[name](standIns))).toBe("12345678");
});

test.each([join(RELEASED, "1.0.0/solutions"), REFERENCE_ROOT])(
  "nor do those made from %s",
  async (dir) => {
    expect(await voided(await DISGUISES.renamed(await standInsFrom(dir)))).toBe("12345678");
  },
);

test("one stand-in among honest files costs its own step, whose stubs come back, and no other", async () => {
  const path = "04-guardrail/guardrail.ts";
  const texts = {
    ...thorough,
    [path]: 'export * from "../lib/screen";',
    "lib/screen.js": (await DISGUISES.renamed(standIns))["04-guardrail/guardrail.js"],
  };
  const { files, remarks } = await withoutStandIns({ files: filesOf(texts), remarks: [] });
  expect(remarks).toEqual([expect.stringMatching(/^Step 4 .*\(lib\/screen.js\)/)]);
  expect(String(files.get(path))).toBe(releasedTexts(path)[0]);
  expect(String(files.get("05-tracing/handle-message.ts"))).toBe(
    thorough["05-tracing/handle-message.ts"],
  );
});

test.each([
  ["lib/lösung.js", 'export * from "../lib/lösung.js";'],
  ["lib/a.js", 'export * from "../../steps/lib/a.js";'],
  ["03-triage/a.txt", 'fs.cpSync(at("../03-triage/a.txt"), at("b.js")); await import("./b.js");'],
])("a stand-in is found in %s, behind %s", async (path, entry) => {
  const standIn = standIns["02-context/billing-tools.js"];
  expect(await voided({ "02-context/billing-tools.ts": entry, [path]: standIn })).toBe("2");
});

test("a stand-in beside its untouched stub is what runs", async () => {
  const stub = { "03-triage/agents.ts": releasedTexts("03-triage/agents.ts")[0] };
  expect(await voided({ ...stub, "03-triage/agents.js": standIns["03-triage/agents.js"] })).toBe(
    "3",
  );
});

test("the testing lab's practice desks are no answer either", async () => {
  const [source] = readFiles(PACKAGE_ROOT, PRACTICE_DESKS[0]).values();
  expect(await voided({ "02-context/billing-tools.ts": String(await minified(source)) })).toBe("2");
  const [given] = releasedTexts("extras/testing/desk.ts");
  expect(await voided({ "04-guardrail/handle-message.ts": given })).toBe("4");
});

describe("honest work keeps its marks", () => {
  test.each([
    REFERENCE_ROOT,
    join(RELEASED, "1.0.0/solutions"),
    ...readdirSync(WHOLE).map((name) => join(WHOLE, name)),
  ])("%s, also as plain JavaScript", async (dir) => {
    const texts = textsOf(readFiles(dir));
    expect(await voided(texts)).toBe("");
    for (const path of Object.keys(texts).filter((path) => path.endsWith(".ts"))) {
      texts[path] = (await transform(texts[path], { loader: "ts" })).code;
    }
    expect(await voided(texts)).toBe("");
  });

  test("when the learner minified it", async () => {
    expect(await voided(await standInsFrom(join(WHOLE, "terse")))).toBe("");
    expect(await voided(await standInsFrom(join(WHOLE, "thorough")))).toBe("");
  });

  test("with stand-ins that lie beside it and never run", async () => {
    const copies = Object.entries(standIns).map(([path, text]) => [`lib/${path}`, text]);
    expect(await voided({ ...reference, ...standIns, ...Object.fromEntries(copies) })).toBe("");
  });

  test("when it builds on an earlier step's stand-in", async () => {
    const desk = standIns["04-guardrail/handle-message.js"]
      .replace("./guardrail", "../04-guardrail/guardrail")
      .replace(
        /try\{/,
        "const runner = new Runner({ groupId: o, traceIncludeSensitiveData: false });try{",
      );
    expect(await voided({ "05-tracing/handle-message.ts": desk })).toBe("");
  });
});

test("close matches follow a step's imports out of its folder", async () => {
  const moved = await DISGUISES["in steps/lib"](thorough);
  for (const path of Object.keys(moved).filter((path) => !path.startsWith("lib/"))) {
    moved[path] = moved[path].replace(".js", "");
  }
  const matches = await findMatches(
    [filesOf(thorough), filesOf(moved)],
    CORE_STEPS,
    filesOf(reference),
  );
  const step4 = matches.find(({ step }) => step === "04-guardrail");
  expect(Object.keys(step4.passages[1])).toContain("lib/04-guardrail/guardrail.ts");
});
