// The last part of a build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Agent,
  fileSearchTool,
  handoff,
  type InputGuardrail,
  MemorySession,
  run,
  tool,
} from "@openai/agents";
import { z } from "zod";
import { BAD_MESSAGES, HOW_TOS, ORDINARY_MESSAGES } from "../../fixtures/acme/messages.ts";
import { CORE_STEPS, currentCourse } from "../course/course.ts";
import { CATALOGUE_FILE, type Catalogue } from "../protocol/catalogue.ts";
import { infoOf, loadChecks } from "./loader/load-checks.ts";
import { enterWorld, installWorlds } from "./world/current-world.ts";
import { ChildWorld } from "./world/world.ts";
import "./step-main.ts";
import "./subprocess-main.ts";

export async function writeCatalogue(buildDir: string): Promise<void> {
  const catalogue: Catalogue = { checks: {} };
  for (const { id } of currentCourse().steps) {
    catalogue.checks[id] = (await loadChecks({ stepId: id })).map(infoOf);
  }
  writeFileSync(join(buildDir, CATALOGUE_FILE), JSON.stringify(catalogue));
}

/** V8 compiles a function when it first runs, and caches only those that it has compiled. */
export async function runCommonCode(buildDir: string): Promise<void> {
  for (const { id } of CORE_STEPS) await loadChecks({ stepId: id });
  await import("pg");
  const view = { root: buildDir, referenceRoot: buildDir, stepId: "", standIns: [] };
  const world = new ChildWorld(view, 1, {
    emptyDatabase: () => Promise.reject(),
    loading: async () => {},
  });
  installWorlds();
  await enterWorld(world, () => runSmallDesk(world));
}

async function runSmallDesk({ db, docsStoreId, model }: ChildWorld): Promise<void> {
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
  const researcher = new Agent({ name: "Researcher", tools: [fileSearchTool(docsStoreId)] });
  const searchDocs = researcher.asTool({
    toolName: "search_docs",
    toolDescription: "Searches the docs.",
  });
  const technical = new Agent({
    name: "Technical",
    handoffDescription: "The API.",
    tools: [searchDocs],
  });
  const route = handoff(billing, {
    inputType: z.object({ reason: z.string() }),
    onHandoff: () => {},
  });
  const triage = new Agent({ name: "Triage", handoffs: [route, technical] }).clone({
    inputGuardrails: [screen],
  });

  const session = new MemorySession();
  for (const text of [ORDINARY_MESSAGES.Billing, HOW_TOS[0].question, BAD_MESSAGES.off_topic]) {
    model.cue(text);
    await run(triage, text, {
      session,
      sessionInputCallback: (history, incoming) => [...history, ...incoming],
    }).catch(() => {});
  }
}
