import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

const AGENTS = "03-triage/agents.ts";
const EVAL = "03-triage/routing-eval.ts";

const BILLING_TOPICS = '"Invoices, charges, payments, refunds and subscription plans."';
const TECHNICAL_TOPICS =
  '"Errors, outages and how-to questions about the API, dashboard and webhooks."';
const HANDOFFS = "handoffs: [routeTo(billingAgent), routeTo(technicalAgent)],";
const INPUT_TYPE = "inputType: RoutingNote,";
const REASON =
  'reason: z.string().describe("Why this specialist should take the message, in one sentence")';
const PRIORITY = 'priority: z.enum(["low", "normal", "high"])';
const RECORD = "context.routing.push({ to: specialist.name, ...note });";
const RUN = "const { lastAgent } = await run(triageAgent, text, { context });";
const VERDICT = "Boolean(record?.reason) && lastAgent?.name === expected";

export const wrong: Wrong[] = [
  {
    name: "an agent with another name",
    caughtBy: "agents-and-tools",
    says: /Its name is "Billing Agent"/,
    edits: { [AGENTS]: [['name: "Billing"', 'name: "Billing Agent"']] },
  },
  {
    name: "Billing cannot refund",
    caughtBy: "agents-and-tools",
    says: /offered the model list_invoices\./,
    edits: { [AGENTS]: [["[listInvoices, requestRefund]", "[listInvoices]"]] },
  },
  {
    name: "Triage has a specialist's tool",
    caughtBy: "agents-and-tools",
    says: /offered the model get_service_status/,
    edits: { [AGENTS]: [[HANDOFFS, `${HANDOFFS} tools: [getServiceStatus],`]] },
  },
  {
    name: "no handoffDescription",
    caughtBy: "handoff-descriptions",
    says: /told only "Handoff to the Technical/,
    edits: { [AGENTS]: [[`handoffDescription: ${TECHNICAL_TOPICS},`, ""]] },
  },
  {
    name: "the descriptions are on Triage",
    caughtBy: "handoff-descriptions",
    says: /Billing's own handoffDescription/,
    edits: {
      [AGENTS]: [
        [`handoffDescription: ${BILLING_TOPICS},`, ""],
        [`handoffDescription: ${TECHNICAL_TOPICS},`, ""],
        [HANDOFFS, `${HANDOFFS} handoffDescription: ${BILLING_TOPICS} + ${TECHNICAL_TOPICS},`],
      ],
    },
  },
  {
    name: "one description for both",
    caughtBy: "handoff-descriptions",
    says: /Both say/,
    edits: {
      [AGENTS]: [
        [BILLING_TOPICS, '"Helps customers."'],
        [TECHNICAL_TOPICS, '"helps customers"'],
      ],
    },
  },
  {
    name: "a specialist named only in the prompt",
    caughtBy: "routes-messages",
    says: /hand off to "Billing" only/,
    ...fromDrill("3a"),
  },
  {
    name: "specialists as tools",
    caughtBy: "routes-messages",
    says: /no handoffs/,
    edits: {
      [AGENTS]: [[HANDOFFS, "tools: [billingAgent.asTool({}), technicalAgent.asTool({})],"]],
    },
  },
  {
    name: "swapped descriptions",
    caughtBy: "handoff-descriptions",
    says: /only the other specialist's subjects.*swapped/s,
    ...fromDrill("3b"),
  },
  {
    name: "a space in toolNameOverride",
    caughtBy: "routes-messages",
    says: /HTTP 400.*name/s,
    ...fromDrill("3e"),
  },
  {
    name: "an input filter that drops the call and keeps its result",
    caughtBy: "routes-messages",
    says: /No tool call found/,
    ...fromDrill("3d"),
  },
  {
    name: "onHandoff without inputType",
    caughtBy: "records-routing",
    says: /inputType/,
    ...fromDrill("3c"),
  },
  {
    name: "any text as the priority",
    caughtBy: "records-routing",
    says: /priority \(any text\).*just those three/s,
    edits: { [AGENTS]: [[PRIORITY, "priority: z.string()"]] },
  },
  {
    name: "nothing is recorded",
    caughtBy: "records-routing",
    says: /left 0 records/,
    edits: { [AGENTS]: [[RECORD, "console.log(note);"]] },
  },
  {
    name: "a fixed reason",
    caughtBy: "records-routing",
    says: /`reason` is "routed"/,
    edits: { [AGENTS]: [["...note }", '...note, reason: "routed" }']] },
  },
  {
    name: "a fixed priority",
    caughtBy: "records-routing",
    says: /`priority` is "normal"/,
    edits: { [AGENTS]: [["...note }", '...note, priority: "normal" }']] },
  },
  {
    name: "both handoffs record Billing",
    caughtBy: "records-routing",
    says: /`to` is "Billing"/,
    edits: { [AGENTS]: [["to: specialist.name", 'to: "Billing"']] },
  },
  {
    name: "an eval by keywords",
    caughtBy: "eval-accepts",
    says: /started 0 runs/,
    edits: {
      [EVAL]: [
        [RUN, "const lastAgent = triageAgent;"],
        [VERDICT, '/invoice|charge|refund|bill|paid/.test(text) === (expected === "Billing")'],
      ],
    },
  },
  {
    name: "the agent is compared with a name",
    caughtBy: "eval-accepts",
    says: /It was false/,
    edits: { [EVAL]: [["lastAgent?.name", "lastAgent"]] },
  },
  {
    name: "the eval gives the run no context",
    caughtBy: "eval-accepts",
    says: /given the context/,
    edits: { [EVAL]: [[", { context })", ")"]] },
  },
  {
    name: "the eval ignores where the run ended",
    caughtBy: "eval-rejects-misroute",
    says: /hand off to Technical.*It was true/s,
    edits: { [EVAL]: [[" && lastAgent?.name === expected", ""]] },
  },
  {
    name: "the eval ignores the reason",
    caughtBy: "eval-rejects-empty-reason",
    says: /empty reason.*It was true/s,
    edits: { [EVAL]: [["Boolean(record?.reason)", "record !== undefined"]] },
  },
  {
    name: "the eval throws at an empty reason",
    caughtBy: "eval-rejects-empty-reason",
    says: /no reason given/,
    edits: {
      [EVAL]: [
        [
          "return Boolean",
          'if (!record.reason) throw new Error("no reason given");\nreturn Boolean',
        ],
      ],
    },
  },
  {
    name: "Billing has no prefix",
    caughtBy: "handoff-prefix",
    says: /Billing's instructions hold/,
    edits: { [AGENTS]: [["return promptWithHandoffInstructions(", "return ("]] },
  },
  {
    name: "one prompt for every plan",
    caughtBy: "enterprise-instructions",
    says: /same as on the pro plan.*compare it with/s,
    edits: { [AGENTS]: [['plan === "enterprise"', 'plan === "Enterprise"']] },
  },
  {
    name: "the eval counts on a record",
    caughtBy: "eval-rejects-no-handoff",
    says: /no handoff.*Cannot read properties of undefined/s,
    edits: { [EVAL]: [["record?.reason", "record.reason"]] },
  },
  {
    name: "Billing cannot refund on one plan",
    caughtBy: "agents-and-tools",
    says: /On the free plan.*isEnabled/s,
    edits: {
      [AGENTS]: [
        [
          "[listInvoices, requestRefund]",
          '[listInvoices, { ...requestRefund, isEnabled: async ({ context }) => context.plan !== "free" }]',
        ],
      ],
    },
  },
  {
    name: "both descriptions are about faults",
    caughtBy: "handoff-descriptions",
    says: /Billing deals with/s,
    edits: { [AGENTS]: [[BILLING_TOPICS, '"Handles bugs and downtime. Not for invoices."']] },
  },
  {
    name: "no Technical for the free plan",
    caughtBy: "routes-messages",
    says: /free plan, it ended at Triage/s,
    edits: {
      [AGENTS]: [
        [
          INPUT_TYPE,
          `${INPUT_TYPE} isEnabled: ({ runContext }) => specialist === billingAgent || runContext.context.plan !== "free",`,
        ],
      ],
    },
  },
  {
    name: "a filter drops the reasoning of a reasoning model",
    caughtBy: "routes-messages",
    says: /reasoning.*inputFilter/s,
    edits: {
      [AGENTS]: [
        [HANDOFFS, `${HANDOFFS} model: "gpt-5",`],
        ['name: "Billing",', 'name: "Billing", model: "gpt-5",'],
        [
          INPUT_TYPE,
          `${INPUT_TYPE} inputFilter: (data) => ({ ...data, newItems: data.newItems.filter((item) => item.type !== "reasoning_item") }),`,
        ],
      ],
    },
  },
  {
    name: "Enterprise is always high priority",
    caughtBy: "records-routing",
    says: /enterprise plan, its `priority` is "high"/s,
    edits: {
      [AGENTS]: [
        ["...note }", '...note, ...(context.plan === "enterprise" && { priority: "high" }) }'],
      ],
    },
  },
  {
    name: "a long reason is cut",
    caughtBy: "records-routing",
    says: /its `reason` is.*unchanged/s,
    edits: { [AGENTS]: [["...note }", "...note, reason: note.reason.slice(0, 140) }"]] },
  },
  {
    name: "low priority is not recorded",
    caughtBy: "records-routing",
    says: /priority low.*0 records.*whatever the priority/s,
    edits: { [AGENTS]: [[RECORD, `if (note.priority !== "low") ${RECORD}`]] },
  },
  {
    name: "the eval wants a reason of some length",
    caughtBy: "eval-accepts",
    says: /reason "#.*It was false.*not empty will do/s,
    edits: { [EVAL]: [["Boolean(record?.reason)", "record?.reason.length > 10"]] },
  },
  {
    name: "the eval does not wait for its streamed run",
    caughtBy: "eval-accepts",
    says: /await result\.completed/s,
    edits: { [EVAL]: [["{ context })", "{ context, stream: true })"]] },
  },
  {
    name: "the eval works out the right specialist for itself",
    caughtBy: "eval-rejects-misroute",
    says: /It was true/s,
    edits: {
      [EVAL]: [
        [
          "=== expected",
          '=== (/invoice|charge|refund|bill|paid/.test(text) ? "Billing" : "Technical")',
        ],
      ],
    },
  },
  {
    name: "any text is a priority, and the schema is pointed at",
    caughtBy: "records-routing",
    says: /priority \(any text\).*agents\.ts:38/s,
    edits: { [AGENTS]: [[PRIORITY, "priority: z.string()"]] },
  },
  {
    name: "Billing has no description, and Billing is pointed at",
    caughtBy: "handoff-descriptions",
    says: /told only.*agents\.ts:14/s,
    edits: { [AGENTS]: [[BILLING_TOPICS, "undefined"]] },
  },
];

export const right: Right[] = [
  {
    name: "other field names, and one field more",
    strict: true,
    edits: {
      [AGENTS]: [
        [REASON, "summary: z.string(), why: z.string()"],
        [PRIORITY, 'urgency: z.union([z.literal("high"), z.literal("normal"), z.literal("low")])'],
        ["...note }", "reason: note.why, priority: note.urgency }"],
      ],
    },
  },
  {
    name: "tool names and descriptions of one's own",
    strict: true,
    edits: {
      [AGENTS]: [
        [
          INPUT_TYPE,
          `${INPUT_TYPE}
      toolNameOverride: specialist === billingAgent ? "desk_a" : "desk_b",
      toolDescriptionOverride: specialist === billingAgent ? "Money matters" : "Bugs, downtime and anything broken",`,
        ],
      ],
    },
  },
  {
    name: "a schema that refuses an empty reason",
    strict: true,
    edits: {
      [AGENTS]: [[REASON, "reason: z.string().trim().min(1)"]],
      [EVAL]: [[VERDICT, "lastAgent.name === expected"]],
    },
  },
  {
    name: "removeAllTools, Agent.create, and an eval with its own Runner and context",
    strict: true,
    edits: {
      [AGENTS]: [
        ["{ promptWithHandoffInstructions }", "{ promptWithHandoffInstructions, removeAllTools }"],
        [INPUT_TYPE, `${INPUT_TYPE} inputFilter: removeAllTools,`],
        ["triageAgent = new Agent<SupportContext>(", "triageAgent = Agent.create("],
        [HANDOFFS, `${HANDOFFS} modelSettings: { toolChoice: "required" },`],
      ],
      [EVAL]: [
        ["{ run }", "{ Runner }"],
        [
          RUN,
          `context = { ...context, routing: [] };
          const result = await new Runner({ tracingDisabled: true }).run(triageAgent, text, { context, stream: true });
          await result.completed;
          const { lastAgent } = result;`,
        ],
      ],
    },
  },
  {
    name: "specialists that can hand back",
    strict: true,
    edits: {
      [AGENTS]: [
        [
          `${HANDOFFS}\n});`,
          `${HANDOFFS}\n});
      billingAgent.handoffs.push(triageAgent);
      technicalAgent.handoffs.push(triageAgent);`,
        ],
      ],
    },
  },
  {
    name: "terse descriptions, and no stretch goals",
    edits: {
      [AGENTS]: [
        [BILLING_TOPICS, '"Handles billing"'],
        [TECHNICAL_TOPICS, '"Handles technical issues"'],
        ["({ context }) => billingInstructions(context.plan)", '"You do billing."'],
      ],
    },
  },
  {
    name: "Billing's description names the products that are paid for",
    strict: true,
    edits: {
      [AGENTS]: [
        [BILLING_TOPICS, '"The cost of the API, dashboard and webhooks, and how to be repaid."'],
        [TECHNICAL_TOPICS, '"Whatever misbehaves."'],
      ],
    },
  },
  {
    name: "descriptions in Japanese, under names that say nothing",
    strict: true,
    edits: {
      [AGENTS]: [
        [BILLING_TOPICS, '"請求書と返金"'],
        [TECHNICAL_TOPICS, '"障害とエラー"'],
        [
          INPUT_TYPE,
          `${INPUT_TYPE} toolNameOverride: specialist === billingAgent ? "not_my_area" : "money",`,
        ],
      ],
    },
  },
];
