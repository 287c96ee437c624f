import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { test, vi } from "vitest";
import { SeededRandom } from "../../fixtures/openai/seeded-random.ts";
import { CORE_STEPS, folderOf, labelOf } from "../../grader/course/course.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { renderFailure } from "../../grader/report/failure.ts";
import { runCli, startCli } from "../support/cli.ts";
import { applyEdits, makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";
import { corpusOf } from "./corpus.ts";

const VERDICT_END = "Waiting for a save.";
const ZOD = 'import { z } from "zod";';
const SHARED = 'globalThis[Symbol.for("x")]';

const random = new SeededRandom(1, "one-verdict");
const sample = [];
for (const step of [0, 1, 3, 4, 5].map((index) => CORE_STEPS[index])) {
  // One that overruns would take its 15 s in each of the ways.
  const quick = (await corpusOf(step)).wrong.filter(
    ({ says }) => !/finish|settle|hang/.test(says.source),
  );
  sample.push({ step, ...random.shuffle(quick)[0] });
}
sample.push({
  step: CORE_STEPS[2],
  name: "relies on a global that step 2's checks would have left",
  edits: {
    "02-context/billing-tools.ts": [
      ["return await db.listInvoices(", `${SHARED} = 1; return await db.listInvoices(`],
    ],
    "03-triage/agents.ts": [[ZOD, `${ZOD} if (!${SHARED}) throw new Error("unset");`]],
  },
});

const withoutTimes = ({ checks, ...step }) => ({
  ...step,
  checks: checks.map(({ durationMs: _, ...check }) => check),
});
const verdictsOf = ({ checks }) =>
  checks.map(({ id, status, message }) => ({ id, status, message }));

/** The verdict on a save, which a spare process gives after it has rehearsed. */
async function watched(dir, step) {
  const { child, output, result } = startCli(["watch", step.id], { cwd: dir });
  const verdicts = (count) =>
    vi.waitUntil(() => output.stdout.split(VERDICT_END).length > count, 120_000);
  await verdicts(1);
  await new Promise((done) => setTimeout(done, 2_000));
  applyEdits(join(dir, "steps"), {
    [`${folderOf(step)}/${Object.keys(step.files)[0].replace(".ts", ".mjs")}`]: "",
  });
  await verdicts(2);
  child.kill();
  const printed = (await result).stdout.split(VERDICT_END)[1];
  // The first verdict's type errors come after it, whenever they are ready.
  const heading = printed.lastIndexOf(`${labelOf(step)} ·`);
  if (heading < 0) throw new Error(`watch printed no heading for ${step.id}:\n${printed}`);
  return printed.slice(heading).trim();
}

async function inVitest(dir, step) {
  const out = join(dir, "vitest.json");
  const args = [
    "run",
    "--project=steps",
    `--testNamePattern=^${labelOf(step)}:`,
    "--reporter=json",
    `--outputFile=${out}`,
  ];
  const env = { PATH: process.env.PATH, LAB_MODULE: join(dir, "steps") };
  await new Promise((done) =>
    execFile(
      process.execPath,
      ["node_modules/vitest/vitest.mjs", ...args],
      { cwd: PACKAGE_ROOT, env },
      done,
    ),
  );
  return JSON.parse(readFileSync(out, "utf8")).testResults[0].assertionResults.filter(
    ({ status }) => status === "failed",
  );
}

test.concurrent.for(sample)(
  "$step.id, $name: one report however it is run",
  async (entry, { expect, onTestFinished }) => {
    const { step, edits, base } = entry;
    const dir = makeTempDir();
    onTestFinished(() => removeDir(dir));
    writeSubmission(join(dir, "steps"), edits, base);
    writeSubmission(join(dir, "class/ada/steps"), edits, base);
    const lab = async (...args) => (await runCli(args, { cwd: dir })).stdout;
    const stepIn = (json) => JSON.parse(json).steps.find(({ id }) => id === step.id);
    const alone = stepIn(await lab("grade", step.id, "--json"));
    expect(alone.checks.some(({ status }) => status !== "passed")).toBe(true);

    const number = CORE_STEPS.indexOf(step) + 1;
    const withOthers =
      number === 5 ? [] : [`${Math.max(1, number - 1)}-${Math.max(2, number)}`, "--jobs", "1"];
    expect(withoutTimes(stepIn(await lab("grade", ...withOthers, "--json")))).toEqual(
      withoutTimes(alone),
    );

    await lab("class", "class", "--out", "out", "--steps", step.id);
    expect(verdictsOf(stepIn(readFileSync(join(dir, "out/reports/ada.json"), "utf8")))).toEqual(
      verdictsOf(alone),
    );

    const failing = alone.checks.filter(({ status, required }) => required && status !== "passed");
    const happened = (text) =>
      stripVTControlCharacters(text)
        .replace(/\s+/g, "")
        .replace(/(Cause|Look|Timeline).*/, "");
    const tests = await inVitest(dir, step);
    expect(tests.map(({ title }) => title)).toEqual(failing.map(({ title }) => title));
    for (const [index, check] of failing.entries()) {
      expect(happened(tests[index].failureMessages[0])).toContain(happened(renderFailure(check)));
    }

    const printed = await watched(dir, step);
    expect(await lab("grade", step.id)).toContain(printed);
  },
);
