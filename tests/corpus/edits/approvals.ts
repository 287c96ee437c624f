import type { Right, Wrong } from "../corpus.ts";

const AGENT = "extras/approvals/refund-agent.ts";
const DESK = "extras/approvals/approvals.ts";
const PAUSED = "extras/approvals/paused-run.ts";

const CARRY_USAGE = "runContext.usage.add(usage);";
const WITH_CONTEXT = "RunState.fromStringWithContext(refundAgent, paused.state, runContext)";
const ADD = "await store.add(key, decision);";
const CHANGED = "(await store.get(key)) !== decision";
const TO_JSON = ", toJSON: () => safe };";

export const wrong: Wrong[] = [
  {
    name: "the limit itself needs a person",
    caughtBy: "small-refund",
    says: /exactly limitCents.*"paused"/s,
    edits: { [AGENT]: [["> context.limitCents", ">= context.limitCents"]] },
  },
  {
    name: "only the first interruption is described",
    caughtBy: "pauses",
    says: /several calls/,
    edits: { [DESK]: [["interruptions.map(", "interruptions.slice(0, 1).map("]] },
  },
  {
    name: "any invoice of one's own is refundable",
    caughtBy: "refund-rules",
    says: /where execute would refuse/,
    edits: { [AGENT]: [['invoice?.status === "paid" ? invoice : null', "invoice"]] },
  },
  {
    name: "the resumed tools have no db",
    caughtBy: "approved",
    says: /findInvoice/,
    edits: { [PAUSED]: [[WITH_CONTEXT, "RunState.fromString(refundAgent, paused.state)"]] },
  },
  {
    name: "paused runs live in memory",
    caughtBy: "approved",
    says: /left in memory/,
    edits: {
      [PAUSED]: [
        ["const PausedRun =", "const runs = new Map();\nconst PausedRun ="],
        ["await store.add(", "runs.set("],
        ["await store.get(", "runs.get("],
      ],
    },
  },
  {
    name: "a rejection is not resumed",
    caughtBy: "rejected",
    says: /never answered/,
    edits: {
      [DESK]: [
        [
          "  for (const interruption",
          'if (decision === "reject") return { status: "done", reply: "", usage: state.usage };\nfor (const interruption',
        ],
      ],
    },
  },
  {
    name: "the decision is read, and then written",
    caughtBy: "decided-once",
    says: /opposite decisions at once/,
    edits: {
      [DESK]: [
        [ADD, `const earlier = await store.get(key);\n${ADD}`],
        [CHANGED, "earlier && earlier !== decision"],
      ],
    },
  },
  {
    name: "the context is stored whole",
    caughtBy: "clean-state",
    says: /password.*another customer/s,
    edits: { [PAUSED]: [[TO_JSON, " };"]] },
  },
  {
    name: "the first leg's usage is lost",
    caughtBy: "usage",
    says: /first leg is lost/,
    edits: { [PAUSED]: [[CARRY_USAGE, ""]] },
  },
  {
    name: "a parser's error escapes",
    caughtBy: "bad-state",
    says: /cut short.*SyntaxError/s,
    edits: { [PAUSED]: [['new ApprovalError("damaged", approvalId, { cause })', "cause"]] },
  },
];

export const right: Right[] = [
  {
    name: "any second decision is refused, and db is not enumerable",
    strict: true,
    edits: {
      [DESK]: [
        [ADD, ""],
        [CHANGED, "!(await store.add(key, decision))"],
      ],
      [PAUSED]: [[TO_JSON, ' };\nObject.defineProperty(context, "db", { enumerable: false });']],
    },
  },
  {
    name: "fromString, with db put back into its context",
    strict: true,
    edits: {
      [PAUSED]: [
        [
          `${WITH_CONTEXT};`,
          "RunState.fromString(refundAgent, paused.state);\nstate._context.context.db = db;",
        ],
      ],
    },
  },
];
