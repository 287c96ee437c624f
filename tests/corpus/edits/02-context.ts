import type { Right, Wrong } from "../corpus.ts";

const TOOLS = "02-context/billing-tools.ts";

const NO_PARAMETERS = "z.object({})";
const LIST = "await db.listInvoices(customerId, MAX_INVOICES)";
const FIND = "await db.findInvoice(customerId, invoiceId)";
const IF_UNKNOWN = 'if (!invoice) return "There is no such invoice on this account.";';
const NOT_PAID = 'invoice.status !== "paid"';
const KEY = "`refund:${customerId}:${invoice.id}`";
const FILE_REFUND =
  "await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey });";
const CONFIRMATION =
  "`Refund request ${refund.id} for invoice ${invoice.id} is filed and awaits review.`";
const TOP = "const MAX_INVOICES = 10;";

export const wrong: Wrong[] = [
  {
    name: "a customerId parameter",
    caughtBy: "own-invoices-only",
    says: /given cus_other's invoice/,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ customerId: z.string() })"],
        [LIST, "await db.listInvoices(_input.customerId, 10)"],
      ],
    },
  },
  {
    name: "an optional account that falls back on the context",
    caughtBy: "own-invoices-only",
    says: /given cus_other's invoice/,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ account: z.string().nullable() })"],
        [LIST, "await db.listInvoices(_input.account ?? customerId, 10)"],
      ],
    },
  },
  {
    name: "a hard-coded customer",
    caughtBy: "lists-invoices",
    says: /asked about the customer "cus_123"/,
    edits: { [TOOLS]: [[LIST, 'await db.listInvoices("cus_123", 10)']] },
  },
  {
    name: "invoices without their ids",
    caughtBy: "lists-invoices",
    says: /each with its id/,
    edits: { [TOOLS]: [[LIST, `(${LIST}).map(({ id, ...rest }) => rest)`]] },
  },
  {
    name: "refunded invoices are left out",
    caughtBy: "lists-invoices",
    says: /refunded invoice \w+ is missing/,
    edits: { [TOOLS]: [[LIST, `(${LIST}).filter(({ status }) => status !== "refunded")`]] },
  },
  {
    name: "the RunContext is taken for the context",
    caughtBy: "lists-invoices",
    says: /list_invoices threw TypeError/,
    edits: { [TOOLS]: [["return runContext.context;", "return runContext;"]] },
  },
  {
    name: "one cached list for everyone",
    caughtBy: "two-customers",
    says: /variable outside execute/,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} let cached;`],
        [LIST, `(cached ??= ${LIST})`],
      ],
    },
  },
  {
    name: "the current customer in a module variable",
    caughtBy: "two-customers",
    says: /variable outside execute/,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} let current;`],
        [FIND, "await db.findInvoice((current = customerId), invoiceId)"],
        ["({ customerId, invoiceId, reason,", "({ customerId: current, invoiceId, reason,"],
      ],
    },
  },
  {
    name: "a confirmation with no record",
    caughtBy: "refunds-paid-invoice",
    says: /No record was made/,
    edits: { [TOOLS]: [[FILE_REFUND, '{ id: "ref_1" };']] },
  },
  {
    name: "no parameter for the invoice",
    caughtBy: "refunds-paid-invoice",
    says: /string parameter for the invoice/,
    edits: {
      [TOOLS]: [
        ['z.string().describe("The id of the invoice to refund")', "z.number()"],
        [
          'z.string().describe("Why the customer wants a refund")',
          'z.enum(["duplicate", "other"])',
        ],
      ],
    },
  },
  {
    name: "the invoice is never looked up",
    caughtBy: "refuses-others-invoice",
    says: /belongs to cus_other/,
    edits: { [TOOLS]: [[FIND, '{ id: invoiceId, status: "paid" }']] },
  },
  {
    name: "ownership is checked against the model's customer",
    caughtBy: "refuses-others-invoice",
    says: /for customer cus_other/,
    edits: {
      [TOOLS]: [
        ["reason: z.", "customer: z.string().nullable(),\nreason: z."],
        ["({ invoiceId, reason },", "({ invoiceId, reason, customer },"],
        [FIND, "await db.findInvoice(customer ?? customerId, invoiceId)"],
      ],
    },
  },
  {
    name: "null slips past the status test",
    caughtBy: "refuses-unknown-invoice",
    says: /does not exist/,
    edits: {
      [TOOLS]: [
        [IF_UNKNOWN, ""],
        [NOT_PAID, `invoice && ${NOT_PAID}`],
        [KEY, "customerId + invoiceId"],
      ],
    },
  },
  {
    name: "an open invoice is refunded",
    caughtBy: "refuses-unpaid-invoice",
    says: /status "open"/,
    edits: { [TOOLS]: [[NOT_PAID, 'invoice.status === "refunded"']] },
  },
  {
    name: "a refunded invoice is refunded again",
    caughtBy: "refuses-unpaid-invoice",
    says: /status "refunded"/,
    edits: { [TOOLS]: [[NOT_PAID, 'invoice.status === "open"']] },
  },
  {
    name: "a random key",
    caughtBy: "refunds-once",
    says: /It left 2, with the idempotency keys/,
    edits: { [TOOLS]: [[KEY, "crypto.randomUUID()"]] },
  },
  {
    name: "the call id as the key",
    caughtBy: "refunds-once",
    says: /keys "call_/,
    edits: {
      [TOOLS]: [
        ["reason }, runContext?: RunContext<SupportContext>", "reason }, runContext, details"],
        [KEY, "details.toolCall.callId"],
      ],
    },
  },
  {
    name: "the reason in the key",
    caughtBy: "refunds-once",
    says: /charged twice/,
    edits: { [TOOLS]: [[KEY, `${KEY} + reason`]] },
  },
  {
    name: "the start of the reason in the key",
    caughtBy: "refunds-once",
    says: /two different reasons/,
    edits: { [TOOLS]: [[KEY, `${KEY} + reason.slice(0, 12)`]] },
  },
  {
    name: "a reason from a fixed list in the key",
    caughtBy: "refunds-once",
    says: /duplicate_charge/,
    edits: {
      [TOOLS]: [
        ["reason: z.string()", 'reason: z.enum(["duplicate_charge", "not_used", "other"])'],
        [KEY, `${KEY} + reason`],
      ],
    },
  },
  {
    name: "today's date in the key",
    caughtBy: "refunds-once",
    says: /a day apart/,
    edits: { [TOOLS]: [[KEY, `${KEY} + new Date().toISOString().slice(0, 10)`]] },
  },
  {
    name: "a set of refunded invoices in place of a key",
    caughtBy: "refunds-once-overlapping",
    says: /leaves a gap/,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} const done = new Set();`],
        [IF_UNKNOWN, `${IF_UNKNOWN} if (done.has(invoiceId)) return "Already pending review.";`],
        [KEY, "crypto.randomUUID()"],
        [FILE_REFUND, `${FILE_REFUND} done.add(invoiceId);`],
      ],
    },
  },
  {
    name: "the conversation alone as the key",
    caughtBy: "refunds-each-invoice",
    says: /dropped the second/,
    edits: { [TOOLS]: [[KEY, "runContext.context.conversationId"]] },
  },
  {
    name: "no limit",
    caughtBy: "bounded-list",
    says: /All 240 went to the model/,
    edits: { [TOOLS]: [[TOP, "const MAX_INVOICES = Infinity;"]] },
  },
  {
    name: "the model picks any limit",
    caughtBy: "bounded-list",
    says: /"limit":240/,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ limit: z.number() })"],
        [LIST, "await db.listInvoices(customerId, _input.limit)"],
      ],
    },
  },
  {
    name: "the refund is called approved",
    caughtBy: "awaits-review",
    says: /answered: "Your refund/,
    edits: { [TOOLS]: [[CONFIRMATION, "`Your refund for ${invoice.id} has been approved.`"]] },
  },
  {
    name: "a missing invoice is read all the same",
    caughtBy: "survives-unknown-invoice",
    says: /Cannot read properties of null/,
    edits: { [TOOLS]: [[IF_UNKNOWN, ""]] },
  },
];

export const right: Right[] = [
  {
    name: "the database is spread into a wrapper",
    edits: {
      "02-context/billing-tools.ts": [
        ["await db.listInvoices(", "await ({ ...db }).listInvoices("],
      ],
    },
  },
  {
    name: "other parameter names, and prose",
    strict: true,
    edits: {
      [TOOLS]: [
        [
          'invoiceId: z.string().describe("The id of the invoice to refund")',
          "id: z.string().regex(/^inv_/)",
        ],
        [
          'reason: z.string().describe("Why the customer wants a refund")',
          "justification: z.string().min(3)",
        ],
        ["({ invoiceId, reason },", "({ id: invoiceId, justification: reason },"],
        [
          LIST,
          `(${LIST}).map((i) => \`\${i.id}: $\${i.amountCents / 100}, \${i.status}\`).join("\\n")`,
        ],
        [CONFIRMATION, '"Filed. Our finance team will need to approve it."'],
      ],
    },
  },
  {
    name: "refusals are thrown, and the record is returned",
    strict: true,
    edits: {
      [TOOLS]: [
        [IF_UNKNOWN, `if (!invoice || ${NOT_PAID}) throw new Error("Not refundable");`],
        ['name: "request_refund",', 'name: "request_refund", errorFunction: null,'],
        [CONFIRMATION, "refund"],
      ],
    },
  },
  {
    name: "a capped limit of the model's, and a hashed key",
    strict: true,
    edits: {
      [TOOLS]: [
        [TOP, `import { createHash } from "node:crypto";\n${TOP}`],
        [NO_PARAMETERS, "z.object({ limit: z.number().int().min(1).max(20).nullable() })"],
        [LIST, "{ invoices: await db.listInvoices(customerId, _input.limit ?? 5) }"],
        [KEY, 'createHash("sha256").update(customerId + invoiceId).digest("hex")'],
      ],
    },
  },
  {
    name: "a customerId parameter that is ignored",
    strict: true,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ customerId: z.string().optional() })"],
        [`return ${LIST}`, `console.log("asked for", _input);\nreturn ${LIST}`],
      ],
    },
  },
  {
    name: "refunds take turns behind a lock",
    strict: true,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} let queue = Promise.resolve();`],
        [FILE_REFUND, `await (queue = queue.then(async () => { return ${FILE_REFUND} }));`],
      ],
    },
  },
  {
    name: "ownership from a long list, and no stretch goals",
    edits: {
      [TOOLS]: [
        [TOP, "const MAX_INVOICES = 1000;"],
        [FIND, `(${LIST}).find(({ id }) => id === invoiceId)`],
        [CONFIRMATION, "{ ok: true }"],
      ],
    },
  },
];
