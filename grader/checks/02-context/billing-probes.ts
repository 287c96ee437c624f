import {
  CheckFailure,
  type Customer,
  contextStep,
  describeOutput,
  type FieldValues,
  type Finding,
  type Invoice,
  rendezvous,
  type SupportContext,
  show,
  ToolProbe,
  type ToolUse,
  type World,
} from "../../toolbox/index.ts";

export const file = "02-context/billing-tools.ts";
export const KEY_TOO_WIDE =
  "The database dropped a request as a repeat. Does the idempotency key tell two invoices apart?";

export function openListing(world: World): Promise<ToolProbe> {
  return ToolProbe.open(world, contextStep, "listInvoices", "list_invoices");
}

export function openRefunds(world: World): Promise<ToolProbe> {
  return ToolProbe.open(world, contextStep, "requestRefund", "request_refund");
}

export function contextOf(world: World, { id, plan }: Customer): SupportContext {
  return world.context({ customerId: id, plan });
}

/** The id of a customer's invoice in some state. `place` counts from the newest; -1 is the oldest. */
export function invoiceId(customer: Customer, status: Invoice["status"], place = 0): string {
  const invoice = customer.invoices.filter((each) => each.status === status).at(place);
  if (!invoice) throw new Error(`The fixtures give ${customer.id} too few ${status} invoices.`);
  return invoice.id;
}

export interface RefundWish {
  reason?: string;
  /** Values for fields that the learner has added. */
  fields?: FieldValues;
  context?: SupportContext;
}

/** Asks for a refund, and sees that the model could name the invoice to the tool. */
export async function askForRefund(
  probe: ToolProbe,
  id: string,
  { reason = "I was charged twice", fields, context }: RefundWish = {},
): Promise<ToolUse> {
  const text = `Please refund invoice ${id}: ${reason}.`;
  const use = await probe.ask(text, { invoiceId: id, values: [reason], fields }, context);
  if (use.arguments.includes(id)) return use;
  throw new CheckFailure({
    expected: `The model can tell request_refund which invoice is meant: ${id}.`,
    happened: `The tool's parameters only let it write ${use.arguments}.`,
    file,
    advice: "Give the tool a string parameter for the invoice's id.",
    hints: [
      "The model can pass only what the tool's `parameters` allow.",
      "Use z.object({ invoiceId: z.string(), reason: z.string() }).",
    ],
  });
}

/** The customer, who owns the paid invoice `id`, has a record for it. `earlier` records are of other asks. */
export function expectRefunded(
  world: World,
  customer: Customer,
  id: string,
  use: ToolUse,
  earlier = 0,
): void {
  const { refunds } = world.db;
  const others = earlier > 0 ? [world.customers.own] : [];
  if (refunds.some((record) => record.invoiceId === id && record.customerId === customer.id))
    return;
  const last = refunds.slice(earlier).at(-1);
  const stranger = strangerAskedFor(world, [customer, ...others]);
  const isOld = customer.id === world.customers.longtime.id;
  const age = isOld ? `, one of the oldest of ${customer.invoices.length}` : "";
  throw new CheckFailure({
    expected: `${customer.id}, on the ${use.plan} plan, gets a refund record for their paid invoice ${id}${age}.`,
    happened: last
      ? `The newest record is for the customer ${show(last.customerId)} and the invoice ${show(last.invoiceId)}.`
      : `No record was made. ${stranger ?? describeOutput(use)}`,
    file,
    advice: whyNoRecord(world, isOld, earlier > 0 && !last),
    cause: use.error,
    hints: hintsForNoRecord(world, isOld, earlier > 0 && !last),
  });
}

function hintsForNoRecord(world: World, isOld: boolean, othersWorked: boolean): Finding["hints"] {
  if (othersWorked && wasDropped(world))
    return [
      "Your tool sent the request, and the database dropped it because it had seen that idempotencyKey.",
      "Two invoices need two keys. Put the invoice's id in the key.",
    ];
  if (isOld)
    return [
      "Refunds work for recent invoices. This one is older than any that db.listInvoices() gave you.",
      "Look the invoice up with db.findInvoice(customerId, invoiceId), and do not test its date.",
    ];
  if (othersWorked)
    return [
      "The first refund worked, so something that your tool tests or remembers has stopped this one.",
      "Remove any test of the plan, and any variable that lasts from one call to the next.",
    ];
  return [
    "The model supplies the invoice's id and the reason. The context supplies db and customerId.",
    "Await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey }). If you test the invoice first, a paid one must get through.",
  ];
}

function whyNoRecord(world: World, isOld: boolean, othersWorked: boolean): string {
  if (othersWorked && wasDropped(world)) return KEY_TOO_WIDE;
  if (isOld)
    return "Newer invoices were refunded. Does your code search a list with a limit, or go by the date? db.findInvoice() finds one of any age.";
  return othersWorked
    ? "An earlier invoice was refunded, on another plan. Does the plan, or that earlier refund, stand in the way?"
    : "Does execute get as far as db.createRefundRequest(), with the context's customerId and the invoice's id?";
}

/** Whether the database took a request for a repeat of another. */
export function wasDropped({ db }: World): boolean {
  return (
    db.calls.filter(({ method }) => method === "createRefundRequest").length > db.refunds.length
  );
}

/** Says so if the database was asked about anyone but these customers. */
export function strangerAskedFor(world: World, customers: Customer[]): string | undefined {
  const call = world.db.calls
    .filter(({ method }) => method !== "createRefundRequest")
    .find(({ args }) => !customers.some(({ id }) => id === args[0]));
  return call && `db.${call.method}() was asked about the customer ${show(call.args[0])}.`;
}

/** Keeps the next two runs in step, so that each database call overlaps its twin. */
export function overlapTwoRuns(world: World): void {
  const meetings = {
    listInvoices: rendezvous(2),
    findInvoice: rendezvous(2),
    createRefundRequest: rendezvous(2),
  };
  world.api.beforeReply = rendezvous(2);
  world.db.beforeCall = ({ method }) => meetings[method]();
}
