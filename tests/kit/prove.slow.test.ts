import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { BUILT_IN_COURSE, setCurrentCourse } from "../../grader/course/course.ts";
import { inFolder, readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { withGrader } from "../../grader/runner/grader.ts";
import { openLab } from "../../grader/teach/labs/open-lab.ts";
import { withScratchModule } from "../../grader/teach/submission/scratch-module.ts";
import { read, write } from "../package/project.ts";
import { runCli } from "../support/cli.ts";
import { scaffolded } from "./own-lab.ts";

const RELEASED = join(PACKAGE_ROOT, "tests/released/1.1.0/own-lab");

afterEach(() => setCurrentCourse(BUILT_IN_COURSE));

async function prove(dir) {
  const { code, stdout } = await runCli(["prove", dir]);
  return { code, text: stdout.replace(/\s+/g, " ") };
}

async function grade(path, answer) {
  const { step } = (await openLab(path)).lab;
  const { steps } = await withScratchModule(inFolder(`extras/${step.id}`, answer), (module) =>
    withGrader({}, (grader) => grader.grade({ steps: [step], module })),
  );
  return Object.fromEntries(steps[0].checks.map((check) => [check.id, check]));
}

test("the scaffold type-checks, and prove holds for it", async () => {
  const dir = scaffolded();
  const tsc = join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc");
  expect(String(spawnSync(process.execPath, [tsc, "-p", dir]).stdout)).toBe("");
  const { code, text } = await prove(dir);
  expect(text).toContain("✓ The stub fails. ✓ The solution passes 4 checks");
  expect(text).toContain("✓ alternatives/renamed-handoff passes");
  expect(text).toContain("✓ wrong/no-approval is caught by waits-for-approval.");
  expect(text).toContain("✓ wrong/no-handoff is caught by hands-off");
  expect(text).toContain('could not hand off to Fines. The agent "Front desk" offered only find_');
  expect(text).toContain('waive_fine {"loanId":"L-1"} → paused → answered');
  expect(text).toContain("✓ The lesson shows the true output of 1 example.");
  expect(code).toBe(0);
});

test("prove fails for a wrong answer that passes or does not load, and a right one that fails", async () => {
  const dir = scaffolded();
  write(dir, "alternatives/hasty/tools.ts", read(dir, "wrong/no-approval/tools.ts"));
  for (const folder of ["wrong", "alternatives/renamed-handoff"]) {
    rmSync(join(dir, folder), { recursive: true });
  }
  write(dir, "wrong/fine/desk.ts", `${read(dir, "solution/desk.ts")}// The same.`);
  write(dir, "wrong/broken/desk.ts", "export const frontDesk = ;");
  write(dir, "wrong/unfinished/tools.ts", read(dir, "stub/tools.ts"));
  const { code, text } = await prove(dir);
  expect(text).toContain("✗ alternatives/hasty fails, on seed 1.");
  expect(text).toContain("✗ wrong/broken does not load");
  expect(text).toContain("✗ wrong/fine passes every check");
  expect(text).toContain("✗ wrong/unfinished is unfinished");
  expect(code).toBe(1);
});

test("prove fails for a suggestion that the model cannot follow, and an example's wrong output", async () => {
  const dir = scaffolded({
    "library.ts": ['"What is the fine on loan L-1?"', '"Find my fine."'],
    "stub/README.md": ["Events: The book club", "Reception: The book club"],
  });
  for (const folder of ["wrong", "alternatives"]) rmSync(join(dir, folder), { recursive: true });
  const { code, text } = await prove(dir);
  expect(text).toContain(
    '✗ The fake model could not follow the suggestion "Find my fine.": it could not find a value for "loanId" of find_fine',
  );
  expect(text).toMatch(/✗ The example at stub\/README.md:\d+ does not print .* Events: The book/);
  expect(code).toBe(1);
});

test("a cue that cannot be followed fails a check that asserts nothing", async () => {
  const dir = scaffolded({
    "checks.ts": `
      import { run } from "@openai/agents";
      import { forEachCase } from "agents-workbook/kit";
      import { step } from "./contract.ts";
      export { step };
      const check = (id, run) => ({ id, title: id, hints: ["a", "b"], run });
      const sending = (id, intent, sent = "Hello") => check(id, async (world) => {
        const agent = await world.load(step, "frontDesk");
        world.model.cue("Hello", intent);
        if (sent) await run(agent, sent).catch(() => {});
      });
      export const checks = [
        sending("followed", { to: "Fines", calls: [{ tool: "ping" }] }),
        sending("there-already", { to: "Front desk" }),
        sending("via", { to: "Appeals", via: ["Fines"] }),
        sending("too-far", { to: "Appeals" }),
        sending("as-tool", { to: "Loans" }),
        sending("misnamed", { to: "Fines", calls: [{ tool: "pong" }] }),
        sending("optional", { calls: [{ tool: "pong" }], optional: true }),
        sending("skipped", { to: "Fines", calls: [{ tool: "pong" }, { tool: "waive" }] }),
        sending("paused", { to: "Fines", calls: [{ tool: "waive" }, { tool: "pong" }] }),
        sending("forced", { to: "Kiosk", via: ["Fines"], calls: [{ tool: "pong" }] }),
        sending("no-run", { to: "Fines" }, ""),
        sending("unsent", { to: "Fines" }, "Goodbye"),
        check("exact", async (world) => {
          world.api.cue({ turns: [{ call: "pong" }] });
          await run(await world.load(step, "frontDesk"), "Hello").catch(() => {});
        }),
        check("cases", () => forEachCase([1, 2, 3], (n) => "with " + n, (n) => {
          if (n === 3) throw new Error("Three");
        })),
      ];`,
    "solution/desk.ts": `
      import { Agent, tool } from "@openai/agents";
      import { z } from "zod";
      const ping = tool({ name: "ping", description: "Pings.", parameters: z.object({}), execute: () => "ok" });
      const waive = tool({ name: "waive", description: "Waives.", parameters: z.object({}), needsApproval: true, execute: () => "ok" });
      const kiosk = new Agent({ name: "Kiosk", tools: [ping], modelSettings: { toolChoice: "required" }, toolUseBehavior: "stop_on_first_tool" });
      const fines = new Agent({ name: "Fines", tools: [ping, waive], handoffs: [new Agent({ name: "Appeals" }), kiosk] });
      const loans = new Agent({ name: "Loans" }).asTool({ toolDescription: "Knows the loans." });
      export const frontDesk = new Agent({ name: "Front desk", tools: [loans], handoffs: [fines] });`,
  });
  const checks = await grade(dir, readFiles(join(dir, "solution")));
  const told = Object.values(checks).map(({ id, detail, notes, status }) => [
    id,
    detail ? `${detail.expected} ${detail.happened}` : (notes?.[0] ?? status),
  ]);
  const frontDesk = 'The agent "Front desk" offered only Loans, transfer_to_Fines.';
  const noPong =
    'For "Hello", the model can call pong. The agent "Fines" offered only ping, waive, transfer_to_Appeals, transfer_to_Kiosk.';
  expect(Object.fromEntries(told)).toEqual({
    followed: "passed",
    "there-already": "passed",
    via: "passed",
    "too-far": `For "Hello", the model can hand off to Appeals. ${frontDesk}`,
    "as-tool": `For "Hello", the model can hand off to Loans. ${frontDesk}`,
    misnamed: noPong,
    skipped: noPong,
    paused: "passed",
    forced: 'For "Hello", the model can call pong. The agent "Kiosk" offered only ping.',
    optional: "passed",
    "no-run":
      'For "Hello", the model can hand off to Fines. No request to the model held that message.',
    unsent: expect.stringMatching(/^Not checked: .*hand off to Fines/),
    exact: expect.stringMatching(/pong.*transfer_to_Fines/s),
    cases: expect.stringMatching(/^With 3, .*Three.*The rule held with 1 and with 2\.$/s),
  });
  expect(checks.misnamed.detail.timeline.at(-1).why).toMatch(
    /^scripted to call pong\. .* only ping/,
  );
});

test("a lab that 1.1.0 packed into a handout still grades", async () => {
  const answer = readFiles(join(RELEASED, "team-owners/solution"));
  const checks = await grade(join(RELEASED, "team-owners.json"), answer);
  expect(Object.values(checks).map(({ status }) => status)).toEqual(["passed", "passed"]);
});

test("the lab in docs/acme-labs.md passes step 4's desk", async () => {
  const [checks] = read(PACKAGE_ROOT, "docs/acme-labs.md").match(/(?<=```ts\n).*?(?=```)/s);
  const desk = 'export * from "../../04-guardrail/handle-message";';
  const dir = scaffolded({
    "checks.ts": checks,
    "stub/handle-message.ts": "export {};",
    "solution/handle-message.ts": desk,
  });
  const graded = await grade(dir, new Map([["handle-message.ts", Buffer.from(desk)]]));
  expect(Object.values(graded).map(({ status }) => status)).toEqual(["passed", "passed"]);
});
