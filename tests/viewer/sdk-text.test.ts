import { RECOMMENDED_PROMPT_PREFIX } from "@openai/agents-core/extensions";
import { expect, test } from "vitest";
import { splitSdkText } from "../../grader/services/trace/sdk-text.ts";

test("only the SDK's own prefix is marked in instructions", () => {
  expect(splitSdkText(`Mine. ${RECOMMENDED_PROMPT_PREFIX} Mine too.`, "instructions")).toEqual([
    { text: "Mine. " },
    { text: RECOMMENDED_PROMPT_PREFIX, sdkNote: expect.any(String) },
    { text: " Mine too." },
  ]);
});
