// Runs one of the learner's test files against desks, and says what it caught.
import { CheckFailure, plural, show, type TestResult, type World } from "../../toolbox/index.ts";
import { buildDesk } from "./desks.ts";
import { type Flaw, STYLES } from "./styles.ts";

export const DESK_FILE = "extras/testing/desk.ts";
export const DESK_TESTS = "extras/testing/desk.test.ts";
export const SCRIPTED_TESTS = "extras/testing/scripted.test.ts";

export interface BrokenDesk {
  flaw: Flaw;
  /** What a customer or an auditor would notice. It starts "This desk…". */
  symptom: string;
}

/** A test that fails in one of these ways has noticed nothing: the fake or the clock has. */
const NO_ASSERTION = /^(CueError|UnexpectedModelCallError|Error: (Test|Hook) timed out)/;

/** For each of `STYLES`, the results on the right desk in that style. */
export async function onRightDesks(world: World, file: string): Promise<TestResult[][]> {
  const runs: TestResult[][] = [];
  for (const [index, style] of STYLES.entries()) {
    const run = (): Promise<TestResult[]> =>
      world.runTests(file, { replace: { [DESK_FILE]: buildDesk(style) } });
    runs.push(await world.once(["right desk", file, index], run));
  }
  return runs;
}

/** Fails unless a test ran, and none failed. `desk` ends the sentence "Every test passes on…". */
export function expectAllPass(
  results: TestResult[],
  file: string,
  desk: string,
  advice: string,
): void {
  const failed = results.filter(({ status }) => status === "failed");
  const [first] = failed;
  if (!first && results.some(({ status }) => status === "passed")) return;
  const others =
    failed.length > 1 ? `\n${plural(failed.length - 1, "other test")} failed too.` : "";
  throw new CheckFailure({
    expected: `Every test passes on ${desk}.`,
    happened: first
      ? `The test ${show(first.name)} failed: ${first.errors[0]?.message}${others}`
      : "No test ran.",
    file,
    cause: first?.errors[0],
    advice: first ? advice : "Is every test skipped?",
    hints: !first
      ? [
          "There is no test to judge yet.",
          "Remove `.skip` and `.todo`, and keep at least one test in the file.",
        ]
      : undefined,
  });
}

export async function expectRightDesksPass(world: World, file: string): Promise<TestResult[]> {
  const runs = await onRightDesks(world, file);
  for (const [index, { differs }] of STYLES.entries()) {
    const advice = "Does the test depend on something that the promises do not say?";
    expectAllPass(runs[index] ?? [], file, `a right desk that ${differs}`, advice);
  }
  return runs.flat();
}

/** Fails unless, for each desk, an assertion fails in a test that passes on every right desk. */
export async function expectCaught(
  world: World,
  file: string,
  desks: BrokenDesk[],
  advice: string,
): Promise<void> {
  const runs = await onRightDesks(world, file);
  const isSound = ({ id }: TestResult): boolean =>
    runs.every((run) => run.some((result) => result.id === id && result.status === "passed"));
  const catches = (result: TestResult): boolean =>
    isSound(result) && result.errors.some((error) => !NO_ASSERTION.test(String(error)));

  const todo = runs[0]
    ?.flatMap(({ errors }) => errors)
    .find(({ message }) => /^TODO\b/.test(message));
  if (todo && !runs[0]?.some(isSound)) throw todo;

  for (const { flaw, symptom } of desks) {
    const replace = { [DESK_FILE]: buildDesk(world.random.pick(STYLES), flaw) };
    const results = await world.runTests(file, { replace, until: catches });
    if (results.some(catches)) continue;
    // A skipped test is not sound either, but it has failed on nothing.
    const unsound = results.filter(({ id }) =>
      runs.flat().some((result) => result.id === id && result.status === "failed"),
    );
    throw new CheckFailure({
      expected: "An assertion of yours fails on a desk that breaks this promise.",
      happened: `A broken desk got through. ${symptom}\n${whyNotCaught(results, isSound, unsound)}`,
      file,
      advice:
        unsound.length > 0
          ? `If a test that was not counted is meant to catch this, first make it pass on every right desk. If not: ${advice}`
          : advice,
      liesInThisStep: true,
      hints: results.some((result) => result.status === "failed" && isSound(result))
        ? [
            "Your test does fail on this desk, but only because its script runs out or it times out.",
            "Script the rest of the run too, so that a broken desk can finish it. Then assert what must not happen.",
          ]
        : undefined,
    });
  }
}

function whyNotCaught(
  results: TestResult[],
  isSound: (result: TestResult) => boolean,
  unsound: TestResult[],
): string {
  const failed = results.filter(({ status }) => status === "failed");
  const stumbled = failed.find(isSound);
  if (stumbled) {
    return (
      `The test ${show(stumbled.name)} did fail on it, but at no assertion: ${show(stumbled.errors[0]?.message)} ` +
      "Script the rest of the run too, so that a broken desk can finish it, and assert what must not happen."
    );
  }
  const aside =
    unsound.length > 0
      ? ` Not counted, for failing on a right desk too: ${plural(unsound.length, "test")}, ${unsound.length > 1 ? "such as " : ""}${show(unsound[0]?.name)}.`
      : "";
  return `It passed ${plural(results.filter(isSound).length, "test")} of yours.${aside}`;
}
