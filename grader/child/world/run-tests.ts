// Runs a learner's test file in this process, with Vitest's own runner.
import { setTracingDisabled } from "@openai/agents";
import { startTests, type Task, type VitestRunner, type VitestRunnerConfig } from "@vitest/runner";
import { restoreAllMocks } from "@vitest/spy";
import { http } from "msw";
import pLimit from "p-limit";
import { OPENAI_BASE_URL } from "../../../fixtures/openai/api/fake-openai.ts";
import { wireRequestOf } from "../../../fixtures/openai/http/wire.ts";
import { runningTestsApi } from "../../../fixtures/openai/testing/fixture.ts";
import type { TestResult, TestRunOptions } from "../../kit/world.ts";
import { ModuleLoader } from "../loader/module-loader.ts";
import { countAssertions, expect, forgetAssertions } from "../vitest/vitest-module.ts";
import { enterWorld } from "./current-world.ts";
import type { ChildWorld } from "./world.ts";

const TIMEOUT_MS = 10_000;

const CONFIG: VitestRunnerConfig = {
  root: "/",
  name: undefined,
  setupFiles: [],
  passWithNoTests: true,
  testNamePattern: undefined,
  allowOnly: true,
  sequence: { seed: 0, hooks: "stack", setupFiles: "list" },
  chaiConfig: undefined,
  maxConcurrency: 5,
  testTimeout: TIMEOUT_MS,
  hookTimeout: TIMEOUT_MS,
  retry: 0,
  includeTaskLocation: false,
  tags: [],
  tagsFilter: undefined,
  strictTags: false,
};

/** The runner's state is global, and the tests of an interrupted check may still be running. */
const oneAtATime = pLimit(1);

export function runTests(
  world: ChildWorld,
  path: string,
  options: TestRunOptions,
): Promise<TestResult[]> {
  // As in Vitest, each run of a file starts with the environment and the SDK as new.
  return oneAtATime(() => enterWorld(world, () => runFile(world, path, options)));
}

async function runFile(
  world: ChildWorld,
  path: string,
  { replace, until }: TestRunOptions,
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  let loading: Promise<unknown> | undefined;
  let requests = 0;
  let isOver = false;
  world.interrupted.catch(() => {
    isOver = true;
  });

  const runner: VitestRunner = {
    config: CONFIG,
    importFile() {
      loading = new ModuleLoader(world.view, replace).import(path);
      return loading;
    },
    extendTaskContext: (context) => Object.assign(context, { expect }),
    onBeforeRunTask(test) {
      requests = 0;
      if (isOver) test.mode = "skip";
    },
    onBeforeTryTask: forgetAssertions,
    onAfterTryTask: countAssertions,
    onAfterRunTask(test) {
      const result = resultOf(test, requests);
      results.push(result);
      isOver ||= Boolean(until?.(result));
    },
    onAfterRunSuite(suite) {
      // A hook or a `describe` threw.
      if (suite.result?.errors?.length) results.push(resultOf(suite, 0));
    },
  };
  const toTheTest = http.all(
    ({ request }) => request.url.startsWith(OPENAI_BASE_URL),
    async ({ request }) => {
      requests++;
      return (await runningTestsApi.answer(wireRequestOf(request))).toResponse();
    },
  );

  // Under Vitest the SDK does this by itself.
  setTracingDisabled(true);
  world.handlers.unshift(toTheTest);
  await startTests([path], runner);
  world.handlers.splice(world.handlers.indexOf(toTheTest), 1);
  restoreAllMocks();
  await loading;
  return results;
}

function resultOf({ id, name, result }: Task, requests: number): TestResult {
  const errors = (result?.errors ?? []).map(({ name, message, stack }) =>
    Object.assign(new Error(message), { name, stack }),
  );
  const status =
    result?.state === "pass" ? "passed" : result?.state === "fail" ? "failed" : "skipped";
  return { id, name, status, errors, requests };
}
