// Whatever the contract leaves to the learner (names, their order, prose) decides no verdict.
import fc from "fast-check";
import { expect, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { withGrader } from "../../grader/runner/grader.ts";
import { withSubmission } from "../support/submission.ts";

/** Several would suit another field better than the one that gets them. */
const NAMES = [
  "invoiceId",
  "reason",
  "customerId",
  "priority",
  "is_safe",
  "blocked",
  "memo",
  "x",
  "motivo",
  "番号",
  "Причина",
];
const HANDOFF_NAMES = [
  "not_my_area",
  "billing",
  "technical",
  "door-1",
  "transfer_to_finance",
  "get_help",
];
const PROSE = [
  "Consulta el estado de un servicio",
  "Rechnungen und Erstattungen",
  "障害について答えてください",
  "Ошибки и сбои",
  "Demande transmise à un conseiller",
  "ענה בקצרה",
];

const some = (values, count) => fc.shuffledSubarray(values, { minLength: count, maxLength: count });
const styles = fc.record({
  names: some(NAMES, 7),
  handoffs: some(HANDOFF_NAMES, 2),
  prose: some(PROSE, PROSE.length),
  reverses: fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }),
  harmless: fc.boolean(),
});

function submission({ names, handoffs, prose, reverses, harmless }) {
  const [service, invoice, reason, why, priority, flag, remark] = names;
  const say = prose.map((text) => JSON.stringify(text));
  const inOrder = (index, ...parts) => (reverses[index] ? parts.toReversed() : parts).join(", ");
  const top =
    'import { Agent, handoff, run, tool } from "@openai/agents"; import { z } from "zod";';
  return {
    "01-one-agent/status-tool.ts": `${top}
      export const getServiceStatus = tool({ name: "get_service_status", description: ${say[0]},
        parameters: z.object({ ${service}: z.enum([${inOrder(0, '"api"', '"dashboard"', '"webhooks"')}]) }),
        async execute(input) {
          const response = await fetch("https://status.example.com/api/" + input.${service} + ".json");
          return response.ok ? ${say[1]} + ": " + (await response.json()).status : ${say[2]};
        } });`,
    "01-one-agent/hello-agent.ts": `${top} import { getServiceStatus } from "./status-tool";
      const result = await run(new Agent({ name: ${say[3]}, tools: [getServiceStatus] }), ${say[4]});
      console.log(result.finalOutput, result.state.usage.inputTokens);`,
    "02-context/billing-tools.ts": `${top}
      export const listInvoices = tool({ name: "list_invoices", description: ${say[1]}, parameters: z.object({}),
        execute: (_, { context }) => context.db.listInvoices(context.customerId, 10) });
      export const requestRefund = tool({ name: "request_refund", description: ${say[2]},
        parameters: z.object({ ${inOrder(1, `${invoice}: z.string()`, `${reason}: z.string()`)} }),
        async execute({ ${invoice}: id, ${reason}: text }, { context }) {
          if ((await context.db.findInvoice(context.customerId, id))?.status !== "paid") return ${say[3]};
          await context.db.createRefundRequest({ customerId: context.customerId, invoiceId: id, reason: text, idempotencyKey: id });
          return ${say[5]};
        } });`,
    "03-triage/agents.ts": `${top} import { getServiceStatus } from "../01-one-agent/status-tool";
      import { listInvoices, requestRefund } from "../02-context/billing-tools";
      import { promptWithHandoffInstructions as prompt } from "@openai/agents-core/extensions";
      export const billingAgent = new Agent({ name: "Billing", tools: [${inOrder(2, "listInvoices", "requestRefund")}],
        instructions: ({ context }) => prompt(${say[0]} + context.plan), handoffDescription: ${say[4]} });
      export const technicalAgent = new Agent({ name: "Technical", tools: [getServiceStatus],
        instructions: prompt(${say[1]}), handoffDescription: ${say[5]} });
      const to = (agent, toolNameOverride) => handoff(agent, { toolNameOverride,
        inputType: z.object({ ${inOrder(3, `${why}: z.string()`, `${priority}: z.enum(["high", "low", "normal"])`)} }),
        onHandoff: ({ context }, note) => context.routing.push({ to: agent.name, reason: note.${why}, priority: note.${priority} }) });
      export const triageAgent = new Agent({ name: "Triage", instructions: prompt(${say[2]}),
        handoffs: [${inOrder(4, `to(billingAgent, "${handoffs[0]}")`, `to(technicalAgent, "${handoffs[1]}")`)}] });`,
    "04-guardrail/guardrail.ts": `${top}
      const classifier = new Agent({ name: ${say[0]}, instructions: ${say[3]}, outputType: z.object({ ${inOrder(
        1,
        `${flag}: z.boolean()`,
        'verdict: z.enum(["abusive", "prompt_injection", "support_request", "off_topic"])',
        `${remark}: z.string()`,
      )} }) });
      export const supportScopeGuardrail = { name: ${say[4]}, runInParallel: false, async execute({ input, context }) {
        const newest = typeof input === "string" ? input : input.at(-1).content;
        const { finalOutput } = await run(classifier, ${say[5]} + JSON.stringify(newest), { context, maxTurns: 1 });
        return { tripwireTriggered: finalOutput.verdict !== "support_request" || finalOutput.${flag} !== ${harmless} };
      } };`,
  };
}

test("renaming, reordering and translating a right submission changes no verdict", async () => {
  await withGrader({}, (grader) =>
    fc.assert(
      fc.asyncProperty(styles, (style) =>
        withSubmission({ edits: submission(style) }, async (module) => {
          const { steps } = await grader.grade({
            steps: CORE_STEPS.slice(0, 4),
            module,
            strict: true,
          });
          const checks = steps.flatMap((step) => step.checks);
          expect(
            checks
              .filter(({ status }) => status !== "passed")
              .map(({ id, message }) => `${id}: ${message}`),
          ).toEqual([]);
          expect(checks.find(({ id }) => id === "handoff-descriptions").notes).toEqual([
            expect.stringMatching(/^Not checked: .*--local/),
          ]);
        }),
      ),
      { seed: 13, numRuns: 3, endOnFailure: true },
    ),
  );
});
