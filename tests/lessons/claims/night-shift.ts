import { MemorySession } from "@openai/agents";
import { expect, onTestFinished, vi } from "vitest";
import { claimsOf } from "../claim.ts";

const nightShift = claimsOf("night-shift");

nightShift("Retry only what may be temporary", async ({ api, cueFor }) => {
  vi.stubEnv("DOCS_VECTOR_STORE_ID", "vs_1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { handleNightMessage } = await import(
    "../../../solutions/extras/night-shift/night-desk.ts"
  );
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const passes = { output: { verdict: "support_request" } };
  for (const error of [400, 401]) {
    for (const [verdict, requests] of [
      [{ error }, 1],
      [passes, 2],
    ]) {
      const before = api.calls.length;
      api.cues.clear();
      cueFor("Classify", verdict);
      api.cue({ agent: { tool: "escalate_to_human" }, turns: [{ error }] });
      const { status } = await handleNightMessage({
        customerId: "cus_1",
        plan: "pro",
        conversationId: "conv_1",
        text: "Hello",
        db: {},
        session: new MemorySession(),
        signal: new AbortController().signal,
        tickets: { open: async () => ({ id: "tkt_1" }) },
      });
      expect([status, api.calls.length - before]).toEqual(["escalated", requests]);
    }
  }
});
