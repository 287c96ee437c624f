import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { referenceOf } from "../lessons/stage-references.ts";
import { startCli } from "../support/cli.ts";
import { makeProject, solved } from "./project.ts";

const BILLING = "02-context/billing-tools.ts";
const VERDICT_END = "Waiting for a save.";

function startWatch(project: ReturnType<typeof makeProject>, ...args: string[]) {
  const scratch = join(project.dir, "tmp");
  mkdirSync(scratch, { recursive: true });
  const env = { TMPDIR: scratch, TEMP: scratch, TMP: scratch };
  const { child, output, result } = startCli(["watch", ...args], { cwd: project.dir, env });
  onTestFinished(async () => {
    child.kill();
    await result;
  });
  let read = 0;

  /** What is printed from here up to the end of `text`. */
  async function until(text: string) {
    while (!output.stdout.includes(text, read))
      await once(child.stdout as NodeJS.EventEmitter, "data");
    const from = read;
    read = output.stdout.indexOf(text, from) + text.length;
    return output.stdout.slice(from, read);
  }
  const scratchFolders = () => readdirSync(scratch).filter((name) => name.startsWith("agents-"));
  const press = (keys: string) => child.stdin?.write(keys);
  return { child, result, until, press, scratchFolders, verdict: () => until(VERDICT_END) };
}

test("it finds the first unfinished step, and grades saves by rename and new files", async () => {
  const project = makeProject(solved("01-one-agent"));
  const watch = startWatch(project);
  await watch.until("Step 2");
  expect(await watch.verdict()).toMatch(/not started.*02-context\/README.md/s);

  project.edit({ [`${BILLING}.tmp`]: 'export * from "./lib/tools";' });
  renameSync(join(project.steps, `${BILLING}.tmp`), join(project.steps, BILLING));
  expect(await watch.verdict()).toContain("lib/tools");

  project.edit({ "02-context/lib/tools.ts": solved("02-context")[BILLING] as string });
  expect(await watch.verdict()).not.toContain("✗");

  watch.press("N");
  expect(await watch.verdict()).toContain("Step 3");
  watch.press("hh");
  await watch.until("Hint 2 of");
  watch.press("q");
  const { code, stdout } = await watch.result;
  expect([code, stdout.includes("\x1b"), watch.scratchFolders()]).toEqual([0, false, []]);
  expect((await project.lab("status")).stdout).toContain("2 of 8 steps passed");
});

test("it goes through the stages at the learner's pace, and keeps the place and the hints", async () => {
  const step = stepById("02-context");
  const project = makeProject();
  const watch = startWatch(project, "2");
  expect(await watch.verdict()).toMatch(/^Stage 2\.1: .*Your turn.*not started/s);

  // Code that is written ahead skips no stage's text.
  project.edit(referenceOf(step, 2));
  expect(await watch.verdict()).toMatch(/^\s*Stage 2\.1: .* (\d+) of \1 passed\n\nStep 2/);
  watch.press("n");
  expect(await watch.until("Your turn")).toContain("Stage 2.2 passes.");
  watch.press("nh");
  await watch.until("Hint 1 of");
  watch.press("r");
  expect(await watch.verdict()).toMatch(/Stage 2\.3: .* 0 of \d passed\n\nStep 2.*ahead/s);
  watch.press("q");
  await watch.result;

  const again = startWatch(project, "2");
  expect(await again.verdict()).toMatch(/^Stage 2\.3: /);
  again.press("h");
  expect(await again.until(" of")).toContain("Hint 1 of");
  again.press("h");
  await again.until("Hint 2 of");

  await project.lab("reset 2");
  await again.until("Stage 2.1: ");
});

test("a save cancels the run that is under way, under --poll too", async () => {
  const project = makeProject();
  const watch = startWatch(project, "2", "--poll");
  await watch.verdict();

  const marker = join(project.dir, "looping");
  const write = `(await import("node:fs")).writeFileSync(${JSON.stringify(marker)}, "")`;
  project.edit({ [BILLING]: `${write};\nwhile (true) {}` });
  await vi.waitUntil(() => existsSync(marker), { timeout: 60_000 });
  project.edit(solved("02-context"));
  expect(await watch.verdict()).toMatch(/Step 2 .* (\d+) of \1 passed/);
});

test("code that writes beside itself gets a verdict, and a folder put back is still watched", async () => {
  const log = `(await import("node:fs")).appendFileSync(new URL("run.log", import.meta.url), ".");\n`;
  const answer = log + solved("02-context")[BILLING];
  const project = makeProject({ [BILLING]: answer });
  const watch = startWatch(project, "2");
  expect(await watch.verdict()).toMatch(/Step 2 .* (\d+) of \1 passed/);

  renameSync(project.steps, `${project.steps}-away`);
  expect(await watch.verdict()).toContain("not started");
  project.edit({ [BILLING]: "export const first = 1;" });
  await watch.until("It exports first");
  project.edit({ [BILLING]: "export const second = 1;" });
  await watch.until("It exports second");
});

test("it offers start, and asks before it takes the solution", async () => {
  const project = makeProject();
  const watch = startWatch(project, "5");
  expect(await watch.verdict()).toContain("pnpm lab start 5");
  watch.press("s");
  await watch.until("[y/N]");
  watch.press("ns");
  await watch.until("[y/N]");
  expect(project.read("05-tracing/handle-message.ts")).toContain("TODO: copy");
  watch.press("y");
  expect(await watch.verdict()).toMatch(/Copied the solution of step 4.*Stage 5\.1.*findings/s);
});

test.skipIf(process.platform === "win32")("a signal ends it, and leaves nothing", async () => {
  const watch = startWatch(makeProject());
  await watch.verdict();
  watch.child.kill("SIGTERM");
  expect([(await watch.result).code, watch.scratchFolders()]).toEqual([130, []]);
});
