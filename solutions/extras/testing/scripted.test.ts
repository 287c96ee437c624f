import { run } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { expect, test } from "vitest";
import type { SupportContext } from "../../02-context/context";
import { billingAgent } from "./desk";
import { TestDb } from "./support";

test.for([
  { invoiceId: "inv_ada_paid", rows: 1 },
  { invoiceId: "inv_bob_paid", rows: 0 },
])("Ada's request for $invoiceId leaves $rows rows", async ({ invoiceId, rows }) => {
  const model = new ScriptedModel([
    [functionCall("request_refund", { invoiceId, reason: "Charged twice" }, { callId: "call_1" })],
    [assistantMessage("Done.")],
  ]);
  const db = new TestDb();
  const context: SupportContext = {
    customerId: "cus_ada",
    plan: "pro",
    conversationId: "conv_1",
    db,
    routing: [],
  };

  await run(billingAgent.clone({ model }), `Please refund ${invoiceId}.`, { context });

  model.assertComplete();
  expect(db.refunds).toHaveLength(rows);
});
