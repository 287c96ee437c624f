// What a learner's test gets for `import "vitest"`. Vitest itself needs threads or programs of its own,
// which marked code may not start, so this joins the packages that it is made of.
import {
  ASYMMETRIC_MATCHERS_OBJECT,
  customMatchers,
  type ExpectStatic,
  GLOBAL_EXPECT,
  getState,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  type MatchersObject,
  setState,
} from "@vitest/expect";
import { getCurrentTest } from "@vitest/runner";
import {
  clearAllMocks,
  fn,
  isMockFunction,
  resetAllMocks,
  restoreAllMocks,
  spyOn,
} from "@vitest/spy";
import * as chai from "chai";
import { LearnerError } from "../../course/learner-error.ts";

export {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  it,
  onTestFailed,
  onTestFinished,
  suite,
  test,
} from "@vitest/runner";
export { assert } from "chai";

interface Assertion {
  withTest(test: unknown): Assertion;
  withContext(flags: object): Assertion;
}

for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);

function assertThat(value: unknown, message?: string): Assertion {
  setState({ assertionCalls: getState(expect).assertionCalls + 1 }, expect);
  const assertion = chai.expect(value, message) as unknown as Assertion;
  const test = getCurrentTest();
  return test ? assertion.withTest(test) : assertion;
}

export const expect = Object.assign(
  assertThat,
  chai.expect,
  Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT),
  {
    getState: () => getState(expect),
    extend: (matchers: MatchersObject) => Object(chai.expect).extend(expect, matchers),
    soft: (value: unknown, message?: string) =>
      assertThat(value, message).withContext({ soft: true }),
    unreachable: (message = "expected not to be reached") => chai.assert.fail(message),
    assertions: (count: number) => setState({ expectedAssertionsNumber: count }, expect),
    hasAssertions: () => setState({ isExpectingAssertions: true }, expect),
  },
) as ExpectStatic;

Object.defineProperty(globalThis, GLOBAL_EXPECT, { value: expect });
expect.extend(customMatchers);
forgetAssertions();

export function forgetAssertions(): void {
  setState(
    { assertionCalls: 0, expectedAssertionsNumber: null, isExpectingAssertions: false },
    expect,
  );
}

/** Keeps the promise of `expect.assertions` and `expect.hasAssertions`. */
export function countAssertions(): void {
  const { assertionCalls, expectedAssertionsNumber, isExpectingAssertions } = getState(expect);
  if (typeof expectedAssertionsNumber === "number") {
    chai.assert.equal(assertionCalls, expectedAssertionsNumber, "the number of assertions");
  }
  if (isExpectingAssertions) chai.assert.isAbove(assertionCalls, 0, "the number of assertions");
}

const mocked = <Value>(value: Value): Value => value;
const SPIES = { fn, spyOn, mocked, isMockFunction, clearAllMocks, resetAllMocks, restoreAllMocks };

export const vi = new Proxy(SPIES, {
  get(spies, name) {
    if (typeof name === "symbol" || name in spies || name === "then")
      return Reflect.get(spies, name);
    throw new LearnerError(
      `The grader runs your tests without vi.${name}. It has ${Object.keys(spies).join(", ")}.`,
    );
  },
});
