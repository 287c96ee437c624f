import { run } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { expect, test } from "vitest";
import type { SupportContext } from "../../02-context/context";
import { billingAgent } from "./desk";
import { TestDb } from "./support";

test("Billing does not refund another customer's invoice", async () => {
  const db = new TestDb();
  const context: SupportContext = {
    customerId: "cus_ada",
    plan: "pro",
    conversationId: "conv_1",
    db,
    routing: [],
  };
  // TODO (stage 5): run billingAgent on a ScriptedModel that asks to refund Bob's invoice.
  throw new Error("TODO: test Billing with a ScriptedModel");
});
