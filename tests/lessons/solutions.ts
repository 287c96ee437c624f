// What the solutions do beyond their checks. Learners copy them, so that must be right too.
import { fileURLToPath } from "node:url";
import { RunContext, run } from "@openai/agents";
import { expect, onTestFinished, vi } from "vitest";
import { requestRefund } from "../../solutions/02-context/billing-tools.ts";
import { uploadDocs } from "../../solutions/07-docs-search/upload-docs.ts";
import { noSecretInArguments } from "../../solutions/extras/leak-guards/guardrails.ts";
import { client, DONE, sdkTest } from "./claim.ts";

const REFUND = { invoiceId: "inv_1", reason: "Paid twice" };

/** A context whose database awaits `before` in each call. `keys` holds what was filed. */
function contextWith(before = async () => {}, conversationId = "conv_1", keys = new Set()) {
  const db = {
    findInvoice: (_customer, id) => before().then(() => ({ id, status: "paid" })),
    createRefundRequest: ({ idempotencyKey }) =>
      before().then(() => keys.add(idempotencyKey) && { id: "ref_1" }),
  };
  return { customerId: "cus_1", plan: "pro", conversationId, db, keys };
}

sdkTest("step 2 refunds an invoice once across conversations", async () => {
  const keys = new Set();
  for (const conversationId of ["conv_1", "conv_2"]) {
    const context = new RunContext(contextWith(undefined, conversationId, keys));
    await requestRefund.invoke(context, JSON.stringify(REFUND));
  }
  expect(keys.size).toBe(1);
});

sdkTest("step 7's store has a name, and expires", async () => {
  const dir = new URL("../../fixtures/docs", import.meta.url);
  const store = await client.vectorStores.retrieve(await uploadDocs(client, fileURLToPath(dir)));
  expect(store).toMatchObject({
    name: expect.stringContaining("Acme"),
    expires_at: expect.any(Number),
  });
});

for (const [milliseconds, told] of [
  [2_300, "is filed"],
  [4_000, "may have been filed"],
]) {
  sdkTest(
    `step 8, with a database of ${milliseconds} ms, says that the refund ${told}`,
    async ({ cue, sent }) => {
      vi.stubEnv("DOCS_VECTOR_STORE_ID", "vs_1");
      const { frontDesk } = await import("../../solutions/08-failure-drills/front-desk.ts");
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      onTestFinished(() => vi.useRealTimers().unstubAllEnvs());
      const context = contextWith(
        async () => void (await vi.advanceTimersByTimeAsync(milliseconds)),
      );
      cue({ call: "request_refund", args: REFUND }, DONE);
      await run(frontDesk.handoffs[0].agent, "Refund it", { context });
      expect(sent()).toContain(told);
    },
  );
}

sdkTest("leak-guards finds a secret at the start of a line", async () => {
  for (const secret of ["4242 4242 4242 4242", `sk-${"a1".repeat(12)}`]) {
    const toolCall = { arguments: JSON.stringify({ details: `It is:\n${secret}` }) };
    expect((await noSecretInArguments.run({ toolCall })).behavior.type).toBe("rejectContent");
  }
});
