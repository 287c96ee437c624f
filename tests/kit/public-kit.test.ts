import { expect, test } from "vitest";
import * as kit from "../../grader/toolbox/public-kit.ts";

const SHOWN_BY_1_1_0 = `defineStep exported CheckFailure fileOf show defineTask Desk guardrailStep
  refundCall listCall statusCall searchCall ORDINARY_MESSAGES BAD_MESSAGES ROUTING_MESSAGES HOW_TOS
  atOnce ToolProbe vocabulary noteUnchecked settlesWithin skippingPauses skippingBackoff happensSoon
  whileListening keepsRouting Conversation within rendezvous`.split(/\s+/);

test("the kit has every name that 1.1.0's docs show", () => {
  expect(Object.keys(kit)).toEqual(expect.arrayContaining(SHOWN_BY_1_1_0));
});
