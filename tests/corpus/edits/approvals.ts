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
    name: "only a rejection after an approval is refused",
    caughtBy: "decided-once",
    says: /after a rejection.*of either kind/s,
    edits: {
      "extras/approvals/approvals.ts": [
        [
          '  await store.add(key, decision);\n  if ((await store.get(key)) !== decision) throw new ApprovalError("already-decided", approvalId);',
          '  const earlier = await store.get(key);\n  if (earlier === "approve" && decision === "reject") throw new ApprovalError("already-decided", approvalId);\n  await store.add(key, decision);',
        ],
      ],
    },
  },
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
    says: /before the pause is lost/,
    edits: { [PAUSED]: [[CARRY_USAGE, ""]] },
  },
  {
    name: "a parser's error escapes",
    caughtBy: "bad-state",
    says: /cut short.*SyntaxError/s,
    edits: { [PAUSED]: [['new ApprovalError("damaged", approvalId, { cause })', "cause"]] },
  },
  {
    name: "a limit of 0 is taken for none",
    caughtBy: "pauses",
    says: /over a limit of 0.*without a person/s,
    edits: { [AGENT]: [["> context.limitCents", "> (context.limitCents || Infinity)"]] },
  },
  {
    name: "Enterprise needs no approval",
    caughtBy: "pauses",
    says: /enterprise plan.*without a person/s,
    edits: {
      [AGENT]: [
        [
          "return invoice !== null &&",
          'return context.plan !== "enterprise" && invoice !== null &&',
        ],
      ],
    },
  },
  {
    name: "one approval covers later calls too",
    caughtBy: "pauses",
    says: /second large refund.*without a person/s,
    edits: {
      [DESK]: [
        ["state.approve(interruption)", "state.approve(interruption, { alwaysApprove: true })"],
      ],
    },
  },
  {
    name: "the id is the conversation's",
    caughtBy: "pauses",
    says: /Two pauses both got|second large refund/s,
    edits: { [PAUSED]: [["${randomUUID()}", "${context.conversationId}"]] },
  },
  {
    name: "an approved invoice is not looked at again",
    caughtBy: "refund-rules",
    says: /refunded during the pause.*look the invoice up again/s,
    edits: {
      [AGENT]: [
        [
          "const invoice = await findRefundable(context, invoiceId);\n    if (!invoice) return",
          "const invoice = context.isResumed ? { id: invoiceId } : await findRefundable(context, invoiceId);\n    if (!invoice) return",
        ],
      ],
      [PAUSED]: [["const runContext =", "context.isResumed = true;\nconst runContext ="]],
    },
  },
  {
    name: "only the first waiting call is rejected",
    caughtBy: "rejected",
    says: /After a rejection.*paused/s,
    edits: {
      [DESK]: [
        [
          "else state.reject(interruption, { message: REJECTION });",
          "else { state.reject(interruption); break; }",
        ],
      ],
    },
  },
  {
    name: "decisions are remembered in the process",
    caughtBy: "decided-once",
    says: /another process's rejection/s,
    edits: {
      [DESK]: [
        ["await store.add(key, decision);", "if (!decided.has(key)) decided.set(key, decision);"],
        ["(await store.get(key))", "decided.get(key)"],
        ["const REJECTION", "const decided = new Map();\nconst REJECTION"],
      ],
    },
  },
  {
    name: "a resumed context is stored whole",
    caughtBy: "clean-state",
    says: /password.*resumed run/s,
    edits: {
      [PAUSED]: [["createContext(paused.facts, db)", "{ ...paused.facts, db, routing: [] }"]],
    },
  },
  {
    name: "only the envelope is checked for damage",
    caughtBy: "bad-state",
    says: /RunState refuses/s,
    edits: {
      [PAUSED]: [
        [
          "  } catch (cause) {",
          '  } catch (cause) {\nif (!["SyntaxError", "ZodError"].includes(cause.name)) throw cause;',
        ],
      ],
    },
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
          "RunState.fromString(refundAgent, paused.state);\nObject.defineProperty(state._context.context, 'db', { value: db });",
        ],
      ],
    },
  },
  {
    name: "parameters in a ledger's words, and one call at a time",
    edits: {
      [AGENT]: [
        [
          '  invoiceId: z.string().describe("The id of the invoice to refund"),\n  reason: z.string().describe("Why the customer wants a refund"),',
          "invoiceNote: z.string(), beleg: z.string(),",
        ],
        ["runContext, { invoiceId })", "runContext, { beleg: invoiceId })"],
        ["execute({ invoiceId, reason }", "execute({ beleg: invoiceId, invoiceNote: reason }"],
        [
          "tools: [listInvoices, requestRefund],",
          "tools: [listInvoices, requestRefund], modelSettings: { parallelToolCalls: false },",
        ],
      ],
      [DESK]: [["const { invoiceId } =", "const { beleg: invoiceId } ="]],
    },
  },
];
