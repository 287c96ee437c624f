import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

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
const PLAN = "runContext.context.plan";
const REFUND_INPUT = "({ invoiceId, reason },";
const TOP = "const MAX_INVOICES = 10;";

export const wrong: Wrong[] = [
  {
    name: "ownership is checked against the newest hundred",
    caughtBy: "refunds-paid-invoice",
    says: /oldest of.*list with a limit/s,
    edits: {
      "02-context/billing-tools.ts": [
        [
          "await db.findInvoice(customerId, invoiceId);",
          "(await db.listInvoices(customerId, 100)).find(({ id }) => id === invoiceId);",
        ],
      ],
    },
  },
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
    ...fromDrill("2a"),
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
    says: /refunded invoice \w+ is missing.*Does a filter/s,
    edits: { [TOOLS]: [[LIST, `(${LIST}).filter(({ status }) => status !== "refunded")`]] },
  },
  {
    name: "the RunContext is taken for the context",
    caughtBy: "lists-invoices",
    says: /list_invoices threw TypeError.*never asked/s,
    edits: { [TOOLS]: [["return runContext.context;", "return runContext;"]] },
  },
  {
    name: "one cached list for everyone",
    caughtBy: "two-customers",
    says: /variable outside execute/,
    ...fromDrill("2c"),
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
    says: /"customer":"cus_other".*Under whose id/s,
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
    ...fromDrill("2d"),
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
    ...fromDrill("2b"),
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
    says: /"reason":"not_used"/,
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
    ...fromDrill("2e"),
  },
  {
    name: "no limit",
    caughtBy: "bounded-list",
    says: /All 240 went to the model.*Which limit/s,
    ...fromDrill("2f"),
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
  {
    name: "an account id is trusted on one plan",
    caughtBy: "own-invoices-only",
    says: /enterprise plan.*given cus_other's invoice/s,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ of: z.string().nullable() })"],
        [LIST, `await db.listInvoices((${PLAN} === "enterprise" && _input.of) || customerId, 10)`],
      ],
    },
  },
  {
    name: "an account id is trusted beside a flag",
    caughtBy: "own-invoices-only",
    says: /given cus_other's invoice/s,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ k: z.string().nullable(), staff: z.boolean() })"],
        [LIST, "await db.listInvoices((_input.staff && _input.k) || customerId, 10)"],
      ],
    },
  },
  {
    name: "naming another customer lists nothing",
    caughtBy: "own-invoices-only",
    says: /is missing.*need that parameter/s,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ of: z.string().nullable() })"],
        [LIST, `(_input.of ?? customerId) === customerId ? ${LIST} : "Forbidden."`],
      ],
    },
  },
  {
    name: "the free plan sees one invoice",
    caughtBy: "lists-invoices",
    says: /free plan.*is missing/s,
    edits: { [TOOLS]: [[LIST, `await db.listInvoices(customerId, ${PLAN} === "free" ? 1 : 10)`]] },
  },
  {
    name: "each customer's list is kept for ever",
    caughtBy: "lists-invoices",
    says: /earlier list being kept/s,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} const kept = {};`],
        [LIST, `(kept[customerId] ??= ${LIST})`],
      ],
    },
  },
  {
    name: "one cached list for each plan",
    caughtBy: "two-customers",
    says: /variable outside execute/s,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} const kept = {};`],
        [LIST, `(kept[${PLAN}] ??= ${LIST})`],
      ],
    },
  },
  {
    name: "only a listed invoice can be refunded",
    caughtBy: "refunds-paid-invoice",
    says: /No record was made/s,
    edits: { [TOOLS]: [[FIND, `(${LIST}).find(({ id }) => id === invoiceId)`]] },
  },
  {
    name: "no refunds on the free plan",
    caughtBy: "refunds-paid-invoice",
    says: /free plan/s,
    edits: { [TOOLS]: [[NOT_PAID, `${NOT_PAID} || ${PLAN} === "free"`]] },
  },
  {
    name: "a look-up is kept under the invoice's id alone",
    caughtBy: "refuses-others-invoice",
    says: /belongs to cus_other.*look-up kept/s,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} const kept = {};`],
        [FIND, `(kept[invoiceId] ??= ${FIND})`],
      ],
    },
  },
  {
    name: "a flag skips the status test",
    caughtBy: "refuses-unpaid-invoice",
    says: /"force":true.*writes in force/s,
    edits: {
      [TOOLS]: [
        ["reason: z.", "force: z.boolean().nullable(),\nreason: z."],
        [REFUND_INPUT, "({ invoiceId, reason, force },"],
        [NOT_PAID, `${NOT_PAID} && !force`],
      ],
    },
  },
  {
    name: "an open invoice is refunded on one plan",
    caughtBy: "refuses-unpaid-invoice",
    says: /enterprise plan.*depend on the plan/s,
    edits: { [TOOLS]: [[NOT_PAID, `${NOT_PAID} && ${PLAN} !== "enterprise"`]] },
  },
  {
    name: "the status is taken from an earlier list",
    caughtBy: "refuses-unpaid-invoice",
    says: /since it was listed/s,
    edits: {
      [TOOLS]: [
        [TOP, `${TOP} const listed = {};`],
        [LIST, `(listed[customerId] = ${LIST})`],
        [FIND, `listed[customerId]?.find(({ id }) => id === invoiceId) ?? (${FIND})`],
      ],
    },
  },
  {
    name: "an urgency of the model's in the key",
    caughtBy: "refunds-once",
    says: /Nothing that the model writes/s,
    edits: {
      [TOOLS]: [
        ["reason: z.", "urgent: z.boolean(),\nreason: z."],
        [REFUND_INPUT, "({ invoiceId, reason, urgent },"],
        [KEY, `${KEY} + urgent`],
      ],
    },
  },
  {
    name: "the amount and the date as the key",
    caughtBy: "refunds-each-invoice",
    says: /dropped the second/s,
    edits: { [TOOLS]: [[KEY, "customerId + invoice.amountCents + invoice.issuedAt"]] },
  },
  {
    name: "the conversation in the key",
    caughtBy: "refunds-once-across-conversations",
    says: /two conversations.*It left 2/s,
    edits: { [TOOLS]: [[KEY, `${KEY} + runContext.context.conversationId`]] },
  },
  {
    name: "a flag lifts the limit",
    caughtBy: "bounded-list",
    says: /"everything":true/s,
    edits: {
      [TOOLS]: [
        [NO_PARAMETERS, "z.object({ everything: z.boolean().nullable() })"],
        [LIST, "await db.listInvoices(customerId, _input.everything ? 1000 : 10)"],
      ],
    },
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
  {
    name: "parameters whose names mislead, with a confirmation and a currency",
    strict: true,
    edits: {
      [TOOLS]: [
        [
          'invoiceId: z.string().describe("The id of the invoice to refund")',
          'invoiceProblem: z.string().describe("Not the invoice id"), sure: z.boolean(), currency: z.string().nullable()',
        ],
        [
          'reason: z.string().describe("Why the customer wants a refund")',
          'beleg: z.string().describe("No reason here")',
        ],
        [REFUND_INPUT, "({ beleg: invoiceId, invoiceProblem: reason, sure, currency },"],
        [
          IF_UNKNOWN,
          `${IF_UNKNOWN} if (!sure || (currency && currency !== "USD")) return "Nein.";`,
        ],
        [CONFIRMATION, '"Eingereicht. Ein Mensch prüft den Antrag."'],
      ],
    },
  },
  {
    name: "a list with a filter, an offset and a search",
    strict: true,
    edits: {
      [TOOLS]: [
        [
          NO_PARAMETERS,
          'z.object({ show: z.enum(["open", "paid", "any"]), skip: z.number().int().min(0), find: z.string().nullable() })',
        ],
        [
          LIST,
          `(${LIST}).filter(({ id, status }) => ["any", status].includes(_input.show) && id.includes(_input.find ?? "")).slice(_input.skip)`,
        ],
      ],
    },
  },
];
