// The last stage of a build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, handoff, type InputGuardrail, MemorySession, run, tool } from "@openai/agents";
import { z } from "zod";
import { FakeSupportDb } from "../../fixtures/fake-support-db.ts";
import { FakeOpenAI } from "../../fixtures/openai/fake-openai.ts";
import { CATALOGUE_FILE, type Catalogue } from "../build/catalogue.ts";
import { loadChecks } from "../checks/load-checks.ts";
import { ALL_STEPS } from "../course/course.ts";
import { answerWith } from "../world/answer-with.ts";
import { interceptRequests } from "../world/network.ts";
import { resetSdk } from "../world/sdk.ts";
import "./step-main.ts";
import "./subprocess-main.ts";

export async function writeCatalogue(buildDir: string): Promise<void> {
  const catalogue: Catalogue = { checks: {} };
  for (const { id } of ALL_STEPS) {
    catalogue.checks[id] = (await loadChecks(id)).map(({ id, title, stretch, hints }) => ({
      id,
      title,
      required: !stretch,
      hints,
    }));
  }
  writeFileSync(join(buildDir, CATALOGUE_FILE), JSON.stringify(catalogue));
}

/** V8 compiles a function when it first runs, and caches only those that it has compiled. */
export async function runCommonCode(): Promise<void> {
  const handlers = new FakeOpenAI({ seed: 1 }).handlers();
  interceptRequests((request) => answerWith(handlers, request));
  resetSdk();
  const db = new FakeSupportDb(1);
  const listInvoices = tool({
    name: "list_invoices",
    description: "Lists invoices.",
    parameters: z.object({ limit: z.number().int().describe("How many") }),
    execute: ({ limit }) => db.listInvoices(db.customers.own.id, limit),
  });
  const verdict = z.enum(["support_request", "off_topic"]);
  const classifier = new Agent({ name: "Classifier", outputType: z.object({ verdict }) });
  const screen: InputGuardrail = {
    name: "Screen",
    runInParallel: false,
    async execute({ input, context }) {
      const { finalOutput } = await run(classifier, input, { context });
      return { tripwireTriggered: finalOutput?.verdict === "off_topic", outputInfo: null };
    },
  };
  const billing = new Agent({
    name: "Billing",
    handoffDescription: "Invoices.",
    tools: [listInvoices],
  });
  const route = handoff(billing, {
    inputType: z.object({ reason: z.string() }),
    onHandoff: () => {},
  });
  const triage = new Agent({ name: "Triage", handoffs: [route] }).clone({
    inputGuardrails: [screen],
  });

  const session = new MemorySession();
  for (const text of ["List my invoices.", "Is the API down?", "Write my essay."]) {
    await run(triage, text, { session }).catch(() => {});
  }
}
