import type { Right, Wrong } from "../corpus.ts";

const DESK = "extras/double-refund/desk.ts";
const DIAGNOSE = "extras/double-refund/diagnose.ts";

const KEY = "`refund:${customerId}:${invoice.id}`";
const TOP = "const WHOLE_STATEMENT";
const FINISHED = 'trace.spans.some((span) => span.type === "agent")';

export const wrong: Wrong[] = [
  {
    name: "diagnose takes the rows in the order given",
    caughtBy: "unseen-incidents",
    says: /No list is in order/,
    edits: {
      "extras/double-refund/diagnose.ts": [
        ["    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))\n", ""],
      ],
    },
  },
  {
    name: "the oldest message is compared",
    caughtBy: "known-incidents",
    says: /incident-2.json.*other words.*gave "client-resent"/s,
    edits: { [DIAGNOSE]: [[".at(-1)", ".at(0)"]] },
  },
  {
    name: "any crash in the evidence gets the blame",
    caughtBy: "unseen-incidents",
    says: /another invoice.*gave "crash-retry"/s,
    edits: { [DIAGNOSE]: [[FINISHED, `traces.every((trace) => ${FINISHED})`]] },
  },
  {
    name: "the desk is left as it was",
    base: "stubs",
    caughtBy: "client-resent",
    says: /twice at once.*It has 2, under "refund:call_/s,
    edits: { [DIAGNOSE]: 'export const diagnose = () => "client-resent";' },
  },
  {
    name: "a key that is the process's own",
    caughtBy: "crash-retry",
    says: /another process.*It has 2/s,
    edits: {
      [DESK]: [
        [TOP, `const boot = crypto.randomUUID();\n${TOP}`],
        [KEY, "boot + invoice.id"],
      ],
    },
  },
  {
    name: "the reason is in the key",
    caughtBy: "model-asked-again",
    says: /It has 2.*never used it/s,
    edits: { [DESK]: [[KEY, "invoice.id + claim.reason"]] },
  },
  {
    name: "the conversation is in the key",
    caughtBy: "second-conversation",
    says: /It has 2, under "conv_/,
    edits: { [DESK]: [[KEY, "message.conversationId + invoice.id"]] },
  },
  {
    name: "one refund for each customer",
    caughtBy: "different-invoices",
    says: /tell invoices apart/,
    edits: { [DESK]: [[KEY, "customerId"]] },
  },
  {
    name: "the newest two rows are taken for the invoice's",
    caughtBy: "unseen-incidents",
    says: /another invoice came/s,
    edits: {
      [DIAGNOSE]: [
        ["    .filter((row) => row.invoiceId === incident.invoiceId)\n", ""],
        ["    .map((row) => runThatWrote", "    .slice(-2)\n    .map((row) => runThatWrote"],
      ],
    },
  },
  {
    name: "the month is in the key",
    caughtBy: "model-asked-again",
    says: /40 days later/s,
    edits: {
      [DESK]: [
        [
          "`refund:${customerId}:${invoice.id}`",
          "invoice.id + new Date().toISOString().slice(0, 7)",
        ],
      ],
    },
  },
  {
    name: "the plan is in the key",
    caughtBy: "second-conversation",
    says: /on a new plan/s,
    edits: {
      [DESK]: [["`refund:${customerId}:${invoice.id}`", "invoice.id + message.plan"]],
    },
  },
  {
    name: "an invoice is known by its amount and date",
    caughtBy: "different-invoices",
    says: /one amount and date/s,
    edits: {
      [DESK]: [
        [
          "`refund:${customerId}:${invoice.id}`",
          "customerId + invoice.amountCents + invoice.issuedAt",
        ],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "the invoice alone is the key, and a finished run has two responses",
    strict: true,
    edits: {
      [DESK]: [[KEY, "invoice.id"]],
      [DIAGNOSE]: [
        [FINISHED, 'trace.spans.filter((span) => span.type === "response").length === 2'],
      ],
    },
  },
  {
    name: "a repeat is answered from memory, with the key behind it",
    strict: true,
    edits: {
      [DESK]: [
        [TOP, `const filed = new Set();\n${TOP}`],
        ["    return `Refund request", "filed.add(invoice.id);\nreturn `Refund request"],
        [
          "    const refund =",
          'if (filed.has(invoice.id)) return "That refund is filed already.";\nconst refund =',
        ],
      ],
    },
  },
  {
    name: "parameters in French",
    edits: {
      [DESK]: [
        ["invoiceId: z.string(), reason: z.string()", "motif: z.string(), piece: z.string()"],
        [
          "execute(claim) {",
          "execute({ piece, motif }) {\nconst claim = { invoiceId: piece, reason: motif };",
        ],
      ],
    },
  },
];
