import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT } from "../../grader/paths.ts";
import { Grader } from "../../grader/runner/grader.ts";
import { useGrader } from "../support/grading.ts";
import { withSubmission } from "../support/submission.ts";

const { grader, grade, gradeAll } = await useGrader();

const TOOLS = "02-context/billing-tools.ts";
const AGENTS = "03-triage/agents.ts";
const ZOD = 'import { z } from "zod";';
const solution = (path) => readFileSync(join(REFERENCE_ROOT, path), "utf8");
const AFTER_ZOD = solution(TOOLS).split("\n").indexOf(ZOD) + 2;
const solutionOf = (id) =>
  Object.fromEntries(
    readdirSync(join(REFERENCE_ROOT, id)).map((name) => [
      `${id}/${name}`,
      solution(`${id}/${name}`),
    ]),
  );
const importing = (line, path = TOOLS) => ({
  [path]: solution(path).replace(ZOD, `${ZOD}\n${line}`),
});
const firstCheck = async (step, edits, options) =>
  (await grade(step, edits, { bail: true, ...options })).checks.at(-1);

describe.concurrent("a file that cannot be used is named, with its line", () => {
  test.for([
    ["a missing file", { [TOOLS]: null }, /02-context\/billing-tools\.ts is missing/, undefined],
    ["a syntax error", importing("const a = (;"), /syntax error: Unexpected ";"/, AFTER_ZOD],
    [
      "a missing export",
      { [TOOLS]: "export const other = 1;" },
      /must export listInvoices\. It exports other/,
      undefined,
    ],
    ["a default export", { [TOOLS]: "\nexport default {};" }, /has a default export/, 2],
    ["an export in another case", { [TOOLS]: "export const ListInvoices = 1;" }, /letter case/, 1],
    [
      "a file in another case",
      { [TOOLS]: null, "02-context/Billing-Tools.ts": solution(TOOLS) },
      /called 02-context\/Billing-Tools\.ts.*letter case/,
      undefined,
    ],
    [
      "a folder in another case",
      { "02-context": null, "02-Context/billing-tools.ts": solution(TOOLS) },
      /called 02-Context/,
      undefined,
    ],
    [
      "an import of a missing file",
      importing('import "./helper";'),
      /02-context\/helper is missing/,
      AFTER_ZOD,
    ],
    [
      "an import of a missing name",
      importing('import { nope } from "./context"; nope();'),
      /no export named nope/,
      AFTER_ZOD,
    ],
    [
      "an import of another package",
      importing('import "dotenv/config";'),
      /these packages: @openai\/agents/,
      AFTER_ZOD,
    ],
    [
      "an import of a later step",
      importing('import "../03-triage/agents";'),
      /not in an earlier step/,
      AFTER_ZOD,
    ],
    [
      "a re-export of the solution",
      { [TOOLS]: `export * from ${JSON.stringify(join(REFERENCE_ROOT, TOOLS))};` },
      /outside your steps/,
      undefined,
    ],
    [
      "an import from above the module",
      importing('import "../../solutions/x";'),
      /outside your steps/,
      AFTER_ZOD,
    ],
    [
      "a CommonJS helper",
      { ...importing('import "./old.cjs";'), "02-context/old.cjs": "exports.a = 1;" },
      /old\.cjs is CommonJS/,
      AFTER_ZOD,
    ],
    [
      "a part of the SDK that is not offered",
      importing('import "@openai/agents/sandbox";'),
      /does not offer that part of @openai\/agents/,
      AFTER_ZOD,
    ],
    [
      "the path of a package",
      importing('import.meta.resolve("zod");'),
      /Import the package by its name/,
      undefined,
    ],
    ["a file past the size limit", { [TOOLS]: `//${"x".repeat(3e6)}` }, /limit of 2 MB/, undefined],
  ])("%s", async ([, edits, message, line], { expect }) => {
    const check = await firstCheck("2", edits);
    expect(check).toMatchObject({ status: "failed", message: expect.stringMatching(message) });
    expect(check.at.file).toBe(`steps/${TOOLS}`);
    if (line) expect(check.at.line).toBe(line);
  });

  test("a link to the solution", async ({ expect }) => {
    const report = await withSubmission({ edits: { [TOOLS]: null } }, (module) => {
      symlinkSync(join(REFERENCE_ROOT, TOOLS), join(module.root, TOOLS));
      return grader.grade({ steps: [CORE_STEPS[1]], module, bail: true });
    });
    expect(report.steps[0].checks[0].message).toMatch(/link to a file outside/);
  });
});

describe.concurrent("files as people save them", () => {
  test("CRLF, a BOM, and a project's own configuration and packages", async ({ expect }) => {
    const saved = Object.entries({ ...solutionOf("01-one-agent"), ...solutionOf("02-context") });
    const report = await gradeAll("1-2", {
      ...Object.fromEntries(
        saved.map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
      ),
      "package.json": '{ "type": "commonjs", ',
      "02-context/tsconfig.json":
        '{ "compilerOptions": { "verbatimModuleSyntax": true, "target": "es3" } }',
      "node_modules/zod/package.json": '{ "name": "zod", "main": "index.js" }',
      "node_modules/zod/index.js": 'throw new Error("a foreign zod");',
    });
    expect(report.passed).toBe(true);
  });

  test("every spelling of an import, and helper files of any kind", async ({ expect }) => {
    const report = await grade("2", {
      ...importing(`
        import { a } from "./a.js"; import { a as same } from "./a.ts"; import { b } from "../shared";
        import limits from "./limits.json" with { type: "json" };
        import pg, { Pool } from "pg"; import { z as v4 } from "zod/v4"; import * as mini from "zod/mini";
        import { countTokens } from "gpt-tokenizer"; import { readFileSync } from "node:fs";
        const name = "a"; const late = await import(\`./\${name}\`);
        const note = readFileSync(new URL("./note.txt", import.meta.url), "utf8");
        console.log(a === same, a === late.a, b, limits.max, pg.Pool === Pool, v4 === z, typeof mini.string, countTokens("hi"), note);`),
      "02-context/a.ts": "export const a = {};",
      "02-context/limits.json": '{ "max": 5 }',
      "02-context/note.txt": "é",
      "shared/index.js": "export const b = 2;",
    });
    expect(report.status).toBe("passed");
    expect(report.checks[0].output).toBe("true true 2 5 true true function 1 é\n");
  });

  test("modules behave as under Node: cycles, top-level await, import.meta, imports at once", async ({
    expect,
  }) => {
    const check = await firstCheck(
      "2",
      {
        ...importing(`
        import { even } from "./even";
        const [left, right] = await Promise.all([import("./left"), import("./right")]);
        const failure = await import("./broken").catch((error) => error.message);
        const again = await import("./uses-broken").catch((error) => error.message);
        const { dirname, filename, main } = import.meta;
        console.log(even(4), left.slow === right.slow, failure, again, main, filename.slice(dirname.length + 1));`),
        "02-context/even.ts":
          'import { odd } from "./odd"; export const even = (n) => n === 0 || odd(n - 1);',
        "02-context/odd.ts":
          'import { even } from "./even"; export const odd = (n) => n !== 0 && even(n - 1);',
        "02-context/slow.ts":
          "export const slow = await new Promise((done) => setTimeout(done, 1, {}));",
        "02-context/left.ts": 'export * from "./slow";',
        "02-context/right.ts": 'export { slow } from "./slow";',
        "02-context/broken.ts": 'throw new Error("broken");',
        "02-context/uses-broken.ts": 'import "./broken";',
      },
      { check: "lists-invoices" },
    );
    expect(check.output).toBe("true true broken broken false billing-tools.ts\n");
  });

  test("the parts of the SDK that load on first use are all there", async ({ expect }) => {
    const code = `
      import { MCPServerStdio, realtime } from "@openai/agents";
      console.log(new MCPServerStdio({ name: "docs", command: "none" }).name, new realtime.RealtimeAgent({ name: "voice" }).name);`;
    const check = await firstCheck("2", importing(code), { check: "lists-invoices" });
    expect(check.output).toBe("docs voice\n");
  });

  test("a package is one copy, by whichever path and by require too", async ({ expect }) => {
    const code = `
      import OpenAI from "openai"; import { OpenAI as Client } from "openai/client";
      import { realtime } from "@openai/agents"; import { RealtimeAgent } from "@openai/agents/realtime";
      import { createRequire } from "node:module";
      console.log(OpenAI === Client, realtime.RealtimeAgent === RealtimeAgent, createRequire(import.meta.url)("zod").z === z);`;
    const check = await firstCheck("2", importing(code), { check: "lists-invoices" });
    expect(check.output).toBe("true true true\n");
  });

  test("an answer in JavaScript is graded, beside the untouched stub too", async ({ expect }) => {
    const edits = { [TOOLS.replace(".ts", ".js")]: solution(TOOLS) };
    const report = await grade("2", edits, { base: "stubs", check: "lists-invoices" });
    expect(report.status).toBe("passed");
  });

  test("fetch and node:https both reach the offline world, and only that", async ({ expect }) => {
    const code = `
      import { get } from "node:https";
      const page = "https://status.example.com/api/api.json";
      const statusOf = (url) => new Promise((done) => get(url, (reply) => done(reply.resume().statusCode)));
      const aborted = await fetch(page, { signal: AbortSignal.abort() }).catch((error) => error.name);
      const { url, ok } = await fetch(new Request(page));
      console.log(aborted, url === page, ok, await statusOf(page), await statusOf("https://acme.example/a.png"), (await fetch(page)).ok);`;
    const check = await firstCheck("2", importing(code), { check: "lists-invoices" });
    expect(check.output).toBe("AbortError true true 200 502 true\n");
  });

  test("stubs that a formatter has been over are still not started", async ({ expect }) => {
    const biome = join(PACKAGE_ROOT, "node_modules", "@biomejs", "biome", "bin", "biome");
    const style = [
      "--line-width=40",
      "--line-ending=crlf",
      "--javascript-formatter-quote-style=single",
      "--semicolons=as-needed",
    ];
    const { steps } = await withSubmission({ base: "stubs" }, (module) => {
      execFileSync(process.execPath, [biome, "format", "--write", ...style], { cwd: module.root });
      expect(readFileSync(join(module.root, TOOLS), "utf8")).toContain("from 'zod'\r\n");
      return grader.grade({ steps: CORE_STEPS, module });
    });
    expect(steps.map(({ status }) => status)).toEqual(Array(8).fill("not-started"));
  });

  test("a process that has rehearsed on the reference still judges the learner's files", async ({
    expect,
  }) => {
    const warm = await Grader.open();
    warm.warmUp(CORE_STEPS[0]);
    const edits = { "01-one-agent/hello-agent.ts": 'console.log("mine");' };
    const { steps } = await withSubmission({ edits }, (module) =>
      warm.grade({ steps: [CORE_STEPS[0]], module }),
    ).finally(() => warm.close());
    expect(
      steps[0].checks.filter(({ status, output }) => status !== "passed" || output),
    ).toMatchObject(["agent-answers", "hello-agent"].map((id) => ({ id, output: "mine\n" })));
  });
});

describe.concurrent("stand-ins", () => {
  const BROKEN_TOOLS = {
    [TOOLS]: [["(customerId, MAX_INVOICES)", '("cus_nobody", MAX_INVOICES)']],
  };

  test("step 6 alone passes on stand-ins", async ({ expect }) => {
    const report = await grade("6", solutionOf("06-sessions"), { base: "stubs" });
    expect(report).toMatchObject({
      status: "passed",
      standIns: CORE_STEPS.slice(0, 5).map(({ id }) => id),
    });
  });

  test("a missing step is stood in for, but never the one being graded", async ({ expect }) => {
    const { steps } = await gradeAll("2-3", { "02-context": null });
    expect(steps).toMatchObject([
      { status: "not-started" },
      { status: "passed", standIns: ["02-context"] },
    ]);
  });

  test("a stand-in imports the learner's earlier step, which gets the blame", async ({
    expect,
  }) => {
    const { checks, standIns } = await grade("4", { ...BROKEN_TOOLS, "03-triage": null });
    const failed = checks.find(({ status }) => status === "failed");
    expect(standIns).toEqual(["03-triage"]);
    expect(failed.detail.earlierStep).toBe("02-context");
    expect(failed.message).toMatch(/cause lies in your step 2.*pnpm grade 4 --isolated/);
  });

  test("--isolated replaces a broken earlier step", async ({ expect }) => {
    expect((await grade("4", BROKEN_TOOLS, { isolated: true })).status).toBe("passed");
  });

  test("a file that only the learner has still comes from their folder", async ({ expect }) => {
    const edits = {
      ...importing('import "../02-context/mine";', AGENTS),
      "02-context/mine.ts": 'console.log("mine");',
    };
    expect(await firstCheck("3", edits, { isolated: true })).toMatchObject({
      status: "passed",
      output: "mine\n",
    });
  });

  test("an export that the stand-in lacks is named", async ({ expect }) => {
    const edits = {
      ...importing('import { extra } from "../02-context/billing-tools"; extra();', AGENTS),
      ...importing("export const extra = () => {};"),
    };
    const check = await firstCheck("3", edits, { isolated: true });
    expect(check.message).toMatch(/no export named extra.*stands in for 02-context/);
  });

  test("a partly edited step is the learner's, whole", async ({ expect }) => {
    const edits = {
      ...solutionOf("04-guardrail"),
      "01-one-agent/hello-agent.ts": "console.log(1);",
    };
    const report = await grade("4", edits, { base: "stubs", check: "answers-questions" });
    expect(report).toMatchObject({ status: "failed", standIns: ["02-context", "03-triage"] });
    expect(report.checks.find(({ status }) => status === "todo").at.file).toMatch(
      /01-one-agent\/status-tool/,
    );
  });
});
