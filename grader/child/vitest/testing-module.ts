// What a learner's test gets for `import "agents-workbook/testing/vitest"`.
import { test as base } from "@vitest/runner";
import { openaiFixture } from "../../../fixtures/openai/testing/fixture.ts";
import { matchers } from "../../../fixtures/openai/testing/matchers.ts";
import type { ServedApi } from "../../../fixtures/openai/testing/served-api.ts";
import { expect } from "./vitest-module.ts";

expect.extend(matchers);

export const test = base.extend<{ openai: ServedApi }>({ openai: [openaiFixture, { auto: true }] });

export { expect };
