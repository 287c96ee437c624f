// The "real" model here is a scripted fake of the test's own, on loopback.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { FakeOpenAI } from "../../fixtures/openai/api/fake-openai.ts";
import { startServer } from "../../fixtures/openai/http/server.ts";
import { launchBrowser, seriousFindings, WITHOUT_BROWSER } from "../support/browser.ts";
import { makeProject, unwrapped, whenPrinted } from "./project.ts";

const DESK = "extras/prompts/desk.ts";
const MARKUP = 'Price of pro? </script><img src=x onerror="f()">';
const expected = { tool: "get_price", args: { plan: "pro" } };
const CASES = [
  { id: "first", text: MARKUP, expected },
  { id: "second", text: "And the pro price?", expected },
  { id: "secret", text: "A hidden question", expected, heldOut: true },
];

/** Its model looks up the right plan only if the instructions say "careful". */
async function setUp({ onTestFinished }) {
  const state = { stallsAt: undefined, failsAt: undefined };
  const api = new FakeOpenAI({
    fallback: ({ instructions, results, message }) => {
      if (message === state.stallsAt) return new Promise(() => {});
      if (message === state.failsAt) return { error: 400 };
      const plan = instructions.includes("careful") ? "pro" : "free";
      return results[0] ? { say: results[0].output } : { call: "get_price", args: { plan } };
    },
  });
  const server = await startServer(api);
  onTestFinished(() => server.close());
  const project = makeProject({
    "extras/prompts/cases.json": JSON.stringify({ version: 1, cases: CASES }),
  });
  const env = { OPENAI_API_KEY: "sk-test", OPENAI_BASE_URL: server.baseUrl, OPENAI_MODEL: "m" };
  const command = (args) => ["eval", "--step", "prompts", "--repeat", "1", "--live", ...args];
  return {
    ...{ api, state, project },
    evaluate: (...args) => project.lab(command(args), { env }),
    start: (...args) => project.start(command(args), { env }),
  };
}

test("an interrupted eval resumes without a name, after Ctrl-C or an API error", async (context) => {
  const { api, state, project, evaluate, start } = await setUp(context);
  state.stallsAt = CASES[1].text;
  const running = start();
  await whenPrinted(running, "first ·");
  running.child.kill("SIGINT");
  await new Promise((resolve) => running.child.on("close", resolve));
  expect(unwrapped(running.output.stderr)).toContain("Kept 1 of 3 runs. To resume");

  Object.assign(state, { stallsAt: undefined, failsAt: CASES[2].text });
  expect(unwrapped((await evaluate()).stdout)).toContain("Kept 2 of 3 runs. To resume");

  state.failsAt = undefined;
  api.calls.length = 0;
  const { code, stdout } = await evaluate();
  expect(unwrapped(stdout)).toMatch(
    /Resuming, with 2 runs already saved.* 0 of 2 runs.* 0 of 1 run/,
  );
  expect([code, api.calls.length, readdirSync(project.state("saved-evals"))]).toEqual([0, 2, []]);
});

test("two versions are saved, kept apart, compared, and judged by today's scorers", async (context) => {
  const { api, project, evaluate } = await setUp(context);
  expect((await evaluate("--save", "Before")).code).toBe(0);
  project.edit({ [DESK]: [["Reply in one", "Be careful. Reply in one"]] });
  api.calls.length = 0;
  for (const [args, says] of [
    [["--save", "before"], "was run before your code changed"],
    [["--against", "befor"], "The saved evals are: before."],
    [["--save", "../steps"], "A name has"],
  ]) {
    const { code, stderr } = await evaluate(...args);
    expect([code, unwrapped(stderr)]).toEqual([2, expect.stringContaining(says)]);
  }
  expect(api.calls).toEqual([]);

  const { code, stdout } = await evaluate("--save", "after", "--against", "before");
  expect(code).toBe(0);
  expect(unwrapped(stdout)).toMatch(
    /2 development cases before after Pass rate 0% 100% Tokens a run [\d,]+ [\d,]+ Seconds a run [\d.]+ [\d.]+ \+100 points .* only noise.* 1 held-out case before/,
  );
  const file = project.state("pages", "before-vs-after.html");
  const trace = readFileSync(project.state("traces", "prompts-eval.json"), "utf8");
  expect(stdout + trace + readFileSync(file, "utf8")).not.toContain("hidden question");

  if (!WITHOUT_BROWSER[0]) {
    const browser = await launchBrowser();
    context.onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href);
    const change = page.locator("article").first();
    expect(await change.locator("h3").textContent()).toBe(MARKUP);
    expect(await change.locator("section").allTextContents()).toEqual([
      expect.stringMatching(/^before.*failed.*costs \$0/s),
      expect.stringMatching(/^after.*passed.*costs \$49/s),
    ]);
    await change.locator("summary").last().click();
    expect(await change.getByRole("tabpanel").textContent()).toContain("Be careful.");
    expect(await seriousFindings(page)).toEqual([]);
  }

  project.edit({ "extras/prompts/scorers.ts": [["calls.some(isExpected) && ", ""]] });
  const again = await project.lab(["eval", "--compare", "before", "after"]);
  expect(unwrapped(again.stdout)).toContain("Pass rate 100% 100%");

  writeFileSync(project.state("saved-evals", "after", "eval.json"), '{"version":2}');
  expect((await evaluate("--save", "after", "--fresh")).stderr).toContain("newer workbook");
  expect((await evaluate("--save", "before", "--fresh", "--dev")).code).toBe(0);
  expect(readdirSync(project.state("saved-evals", "before-replaced", "runs"))).toHaveLength(3);
});
