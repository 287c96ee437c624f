import { Agent, type RunContext, run } from "@openai/agents";
import { getServiceStatus } from "../../01-one-agent/status-tool";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";

const worker = new Agent<SupportContext>({
  name: "Worker",
  instructions: "Review the one subject that you are given, using your tools. Do not guess.",
  tools: [listInvoices, getServiceStatus],
});

/** Never rejects. */
export async function work(subject: string, context: RunContext<SupportContext>) {
  try {
    const { finalOutput } = await run(worker, subject, { context, maxTurns: 5 });
    if (finalOutput) return { ok: true, text: finalOutput };
  } catch {}
  return { ok: false, text: `The part on ${subject} is missing.` };
}
