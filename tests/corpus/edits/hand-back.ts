import type { Right, Wrong } from "../corpus.ts";

const AGENTS = "extras/hand-back/agents.ts";
const DESK = "extras/hand-back/handle-message.ts";
const LIMIT = "context.routing.length >= MAX_ROUTES";
const FILTER = "callModelInputFilter: hideBillingWork,";
/** It also keeps the handoff out of the session, so these desks keep their holders in a Map. */
const REMOVE_ALL_TOOLS = [
  [
    "/** Triage has",
    'import { removeAllTools } from "@openai/agents-core/extensions";\n/** Triage has',
  ],
  [
    "route.clone({",
    "route.clone({ inputFilter: route.agentName === technical.name ? removeAllTools : undefined,",
  ],
];
const HOLDER = "await holderOf(session)";
const inAMap = (key) => [
  [
    "const BLOCKED_REPLY",
    'import { triage } from "./agents";\nconst holders = new Map();\nconst BLOCKED_REPLY',
  ],
  [HOLDER, `holders.get(${key}) ?? triage`],
  ["const handledBy", `holders.set(${key}, result.lastAgent);\nconst handledBy`],
];
const FILTER_FILE = "extras/hand-back/history-filter.ts";

export const wrong: Wrong[] = [
  {
    name: "every message starts at Triage",
    caughtBy: "stays-with-specialist",
    says: /went to Triage, then Billing/,
    edits: { [DESK]: [[HOLDER, '(await import("./agents")).triage']] },
  },
  {
    name: "one holder for all conversations",
    caughtBy: "conversations-apart",
    says: /for each conversation id/,
    edits: { [DESK]: inAMap('""') },
  },
  {
    name: "Technical cannot hand back",
    caughtBy: "hands-back",
    says: /starts at Technical, which needs a handoff to Triage/,
    edits: { [AGENTS]: [["technical.handoffs = [handBack];", ""]] },
  },
  {
    name: "only the handoff is filtered",
    caughtBy: "filters-history",
    says: /no handoff's filter ran/,
    edits: { [AGENTS]: REMOVE_ALL_TOOLS, [DESK]: [...inAMap("conversationId"), [FILTER, ""]] },
  },
  {
    name: "an entry point that skips the guardrail",
    caughtBy: "screens-every-message",
    says: /classifier was never asked/,
    edits: { [AGENTS]: [["screened(billingAgent)", "billingAgent.clone({})"]] },
  },
  {
    name: "only maxTurns stops the loop",
    caughtBy: "stops-ping-pong",
    says: /asked for 22 handoffs/,
    edits: { [AGENTS]: [[LIMIT, "false"]] },
  },
  {
    name: "a low maxTurns in place of a count",
    caughtBy: "keeps-max-turns",
    says: /stopped after 5/,
    edits: {
      [AGENTS]: [[LIMIT, "false"]],
      [DESK]: [["      maxTurns,\n", "      maxTurns: 5,\n"]],
    },
  },
  {
    name: "Technical is sent only the newest exchange",
    caughtBy: "stays-with-specialist",
    says: /leave Technical its own answers/s,
    edits: {
      [FILTER_FILE]: [
        [
          "const input = modelData.input",
          'const input = modelData.input.slice(modelData.input.findLastIndex((item) => item.role === "user"))',
        ],
      ],
    },
  },
  {
    name: "one count of handoffs, reset by each message",
    caughtBy: "conversations-apart",
    says: /shared by all/s,
    edits: {
      [AGENTS]: [
        ["context.routing.length >= MAX_ROUTES", "++count.handBacks > 2"],
        ["const handBack =", "export const count = { handBacks: 0 };\nconst handBack ="],
      ],
      [DESK]: [
        ["{ PingPongError }", "{ count, PingPongError }"],
        ["  try {", "count.handBacks = 0;\ntry {"],
      ],
    },
  },
  {
    name: "only the list of invoices is hidden",
    caughtBy: "filters-history",
    says: /output of request_refund/s,
    edits: { [FILTER_FILE]: [["BILLING_TOOLS.has(item.name)", 'item.name === "list_invoices"']] },
  },
  {
    name: "only the session's tool results are hidden",
    caughtBy: "filters-history",
    says: /in this very run/s,
    edits: {
      [DESK]: [
        [
          "callModelInputFilter: hideBillingWork,",
          'sessionInputCallback: (history, incoming) => [...history.filter((item) => "role" in item), ...incoming],',
        ],
      ],
    },
  },
  {
    name: "a short follow-up is not screened",
    caughtBy: "screens-every-message",
    says: /a poem.*never asked/s,
    edits: {
      [DESK]: [
        [
          "run(first, text,",
          "run(text.length < 20 ? first.clone({ inputGuardrails: [] }) : first, text,",
        ],
      ],
    },
  },
  {
    name: "only routes to one specialist are counted",
    caughtBy: "stops-ping-pong",
    says: /Triage and Technical.*asked for 22/s,
    edits: {
      [AGENTS]: [
        [
          "context.routing.length >=",
          'context.routing.filter(({ to }) => to === "Billing").length >=',
        ],
      ],
    },
  },
  {
    name: "maxTurns has a floor",
    caughtBy: "keeps-max-turns",
    says: /maxTurns: 3.*stopped after 6.*reach the run as it is/s,
    edits: { [DESK]: [["      maxTurns,\n", "maxTurns: Math.max(maxTurns ?? 10, 6),\n"]] },
  },
  {
    name: "a blocked message loses the holder",
    caughtBy: "screens-every-message",
    says: /Billing still holds/s,
    edits: {
      [DESK]: [
        ...inAMap("conversationId"),
        [
          'return { status: "blocked"',
          'holders.delete(conversationId);\nreturn { status: "blocked"',
        ],
      ],
    },
  },
];

export const right: Right[] = [
  { name: "the holders are in a Map", edits: { [DESK]: inAMap("conversationId") } },
  {
    name: "removeAllTools on the handoff, and only messages when a run starts at Technical",
    edits: {
      [AGENTS]: REMOVE_ALL_TOOLS,
      [DESK]: [
        ...inAMap("conversationId"),
        [
          FILTER,
          `sessionInputCallback: (history, incoming) =>
            [...history.filter((item) => first.name !== "Technical" || "role" in item), ...incoming],`,
        ],
      ],
    },
  },
  {
    name: "a Runner that screens, counts by its events and filters each call",
    edits: {
      [AGENTS]: [
        [LIMIT, "false"],
        ["inputGuardrails: [supportScopeGuardrail]", ""],
      ],
      [DESK]: [
        [
          "const BLOCKED_REPLY",
          'import { Runner } from "@openai/agents";\nimport { supportScopeGuardrail } from "../../04-guardrail/guardrail";\nconst BLOCKED_REPLY',
        ],
        [
          "const result = await run(",
          `const runner = new Runner({ inputGuardrails: [supportScopeGuardrail] });
          let handoffs = 0;
          runner.on("agent_handoff", () => { if (++handoffs > 5) throw new PingPongError(); });
          const result = await runner.run(`,
        ],
        [
          FILTER,
          `callModelInputFilter: ({ agent, modelData }) => {
            if (agent.name !== "Technical") return modelData;
            return { ...modelData, input: modelData.input.filter((item) => !/invoice|refund/.test(item.name ?? "")) };
          },`,
        ],
      ],
    },
  },
  {
    name: "the hand-back has a name of its own, and German words",
    edits: {
      [AGENTS]: [
        [
          'toolDescriptionOverride: "Hand back to Triage when the customer moves on to another subject.",',
          'toolNameOverride: "weiter", toolDescriptionOverride: "Wenn es nicht mehr um dein Gebiet geht.",',
        ],
      ],
    },
  },
];
