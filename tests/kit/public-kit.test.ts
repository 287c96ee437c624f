import { expect, test } from "vitest";
import { templateFiles } from "../../grader/project/templates.ts";
import * as kit from "../../grader/toolbox/public-kit.ts";
import { sourceOf } from "../support/imports.ts";

const SHOWN_BY_1_1_0 = `defineStep exported CheckFailure fileOf show defineTask Desk guardrailStep
  refundCall listCall statusCall searchCall ORDINARY_MESSAGES BAD_MESSAGES ROUTING_MESSAGES HOW_TOS
  atOnce ToolProbe vocabulary noteUnchecked settlesWithin skippingPauses skippingBackoff happensSoon
  whileListening keepsRouting Conversation within rendezvous`.split(/\s+/);

test("the kit has every name that 1.1.0's docs show", () => {
  expect(Object.keys(kit)).toEqual(expect.arrayContaining(SHOWN_BY_1_1_0));
});

const MANUAL = ["own-labs", "writing-checks", "acme-labs"].map((name) =>
  sourceOf(`docs/${name}.md`),
);

test("the kit has no name that its manual does not show", () => {
  const isShown = (name) => MANUAL.some((page) => new RegExp(`\\b${name}\\b`).test(page));
  expect(Object.keys(kit).filter((name) => !isShown(name))).toEqual([]);
});

// prove.slow.test.ts type-checks and grades the scaffold, and the whole example in acme-labs.md.
test("each example of the general kit is an excerpt of the scaffold", () => {
  const linesOf = (text) => text.replace(/^ +/gm, "");
  const files = templateFiles("lab", { id: "library-desk", title: "Library desk" });
  const scaffold = linesOf([...files.values()].join("\n"));
  const examples = MANUAL.slice(0, 2).flatMap((page) => page.match(/(?<=```ts\n).*?(?=```)/gs));
  expect(examples.length).toBeGreaterThan(5);
  for (const part of examples.flatMap((example) => linesOf(example).split("// …\n"))) {
    expect(scaffold).toContain(part);
  }
});
