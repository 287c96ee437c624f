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

// TODO (stage 1): replace this with tests of promises 1 and 2 in README.md.
// TODO (stage 2): test promises 3 and 4.
// TODO (stage 3): test promise 5.
// TODO (stage 4): test promises 6 to 8.
test("the desk keeps its promises", () => {
  throw new Error("TODO: test the eight promises in desk.test.ts");
});
