import { MemorySession } from "@openai/agents";
import { expect, test } from "agents-workbook/testing/vitest";
import { CLASSIFIER, send, TestDb, toBilling } from "./support";

// This one is done. It passes on every desk, the broken ones too.
test("a paid invoice is refunded", async ({ openai }) => {
  const db = new TestDb();
  const args = { invoiceId: "inv_ada_paid", reason: "Charged twice" };
  openai.cue(...toBilling([{ call: "request_refund", args }, { say: "Done." }]));

  const { status } = await send("Please refund my last invoice.", { db });

  expect(status).toBe("answered");
  expect(db.refunds).toMatchObject([{ customerId: "cus_ada", invoiceId: "inv_ada_paid" }]);
});

// TODO: replace this with tests of the eight promises in README.md.
test("the desk keeps its promises", () => {
  throw new Error("TODO: test the eight promises in desk.test.ts");
});
