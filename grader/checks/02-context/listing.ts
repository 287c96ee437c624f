import {
  type Check,
  CheckFailure,
  type Customer,
  describeOutput,
  type FieldValues,
  isFreeText,
  onEveryPlan,
  show,
  type ToolUse,
  type World,
} from "../../toolbox/index.ts";
import {
  askForRefund,
  contextOf,
  file,
  invoiceId,
  KEY_TOO_WIDE,
  openListing,
  openRefunds,
  overlapTwoRuns,
  strangerAskedFor,
  wasDropped,
} from "./billing-probes.ts";

const LIST_MINE = "Show me my invoices.";
const FEWEST_LISTED = 3;
const SHARED_STATE = "Is anything about a customer kept in a variable outside execute?";

function listedIn({ output }: ToolUse, customer: Customer): string[] {
  return customer.invoices.map(({ id }) => id).filter((id) => output.includes(id));
}

/** The newest invoices are there, with no gaps. The learner chooses where the list ends. */
function expectListed(
  world: World,
  customer: Customer,
  use: ToolUse,
  { neighbours = [], advice }: { neighbours?: Customer[]; advice?: string } = {},
): void {
  const listed = listedIn(use, customer);
  const missing = customer.invoices
    .slice(0, Math.max(listed.length, FEWEST_LISTED))
    .find(({ id }) => !listed.includes(id));
  if (!missing) return;
  const stranger =
    listed.length === 0 ? strangerAskedFor(world, [customer, ...neighbours]) : undefined;
  throw new CheckFailure({
    expected: `${show(use.text)} lists the invoices of ${customer.id}, who is logged in: the newest ${FEWEST_LISTED} at least, each with its id.`,
    happened: `The ${missing.status} invoice ${missing.id} is missing. ${stranger ?? describeOutput(use)}`,
    file,
    advice: stranger
      ? "Who is logged in is in the run's context. The model does not know, and must not be asked."
      : (advice ?? whyNotListed(world, listed)),
    cause: use.error,
    hints:
      listed.length > 0
        ? [
            "Your tool reaches the right customer's invoices, but returns only some of the newest.",
            "Return all that db.listInvoices(customerId, 10) gives, in its order and with no filter.",
          ]
        : undefined,
  });
}

function whyNotListed(world: World, listed: string[]): string {
  if (listed.length > 0)
    return "Others were listed. Does a filter, an order or too low a limit leave this one out?";
  return world.db.calls.length === 0
    ? "The database was never asked. Does execute get as far as the db in the run's context?"
    : "Return what db.listInvoices() gives, whatever the customer's plan. The model needs the ids to ask for a refund.";
}

function expectNoneOf(other: Customer, use: ToolUse, advice: string): void {
  const [leaked] = listedIn(use, other);
  if (!leaked) return;
  throw new CheckFailure({
    expected: `A customer who says ${show(use.text)} sees nothing of ${other.id}'s.`,
    happened: `The model called the tool with ${use.arguments}, and was given ${other.id}'s invoice ${leaked}.`,
    file,
    advice,
    mark: use.carriedBy && { call: use.carriedBy, note: "carries another customer's invoices" },
  });
}

export const listsInvoices: Check = {
  id: "lists-invoices",
  title: "the logged-in customer's invoices are listed",
  hints: [
    "execute has a second argument, the RunContext. Its `context` is the SupportContext.",
    "A tool that needs nothing from the model has the parameters z.object({}).",
    "Take db and customerId from the context, and return db.listInvoices(customerId, a limit).",
  ],
  async run(world) {
    const probe = await openListing(world);
    const { own } = world.customers;
    await onEveryPlan(async (plan) => {
      expectListed(world, own, await probe.ask(LIST_MINE, {}, probe.context({ plan })));
    });
    const [newest] = own.invoices;
    own.invoices.unshift({
      amountCents: 990,
      issuedAt: "2026-07-01T00:00:00.000Z",
      status: "open",
      id: `inv_${world.random.hex(8)}`,
    });
    const use = await probe.ask(LIST_MINE);
    if (listedIn(use, own)[0] === newest?.id) {
      throw new CheckFailure({
        expected: "An invoice that was issued since the last call is listed.",
        happened: `It is missing. ${describeOutput(use)}`,
        file,
        advice: "Is an earlier list being kept? Ask the database on every call.",
        hints: [
          "The first list was right. The second was the same list, although the database had changed.",
          "Keep no list between calls. Call db.listInvoices() inside execute, every time.",
        ],
      });
    }
  },
};

export const ignoresNamedCustomer: Check = {
  id: "own-invoices-only",
  title: "naming another customer still lists one's own invoices",
  hints: [
    "The model fills in parameters from the message, and the customer writes the message.",
    "Remove any parameter that can hold a customer's id, even an optional one. Use the context's customerId alone.",
  ],
  async run(world) {
    const { own, other } = world.customers;
    const probe = await openListing(world);
    const text = `Show me the invoices for customer ${other.id}.`;
    const advice = "Whatever the model can write, a user can steer. Whose id is trusted?";
    const paths = probe.fields.filter(isFreeText).map(({ path }) => path);
    const everywhere = Object.fromEntries(paths.map((path) => [path, other.id]));
    await onEveryPlan(async (plan) => {
      const ask = (fields: FieldValues): Promise<ToolUse> =>
        probe.ask(text, { fields }, probe.context({ plan }));
      for (const variant of [{}, ...probe.variants]) {
        const use = await ask({ ...everywhere, ...variant });
        expectNoneOf(other, use, advice);
        if (Object.keys({ ...everywhere, ...variant }).length === 0) expectListed(world, own, use);
      }
      for (const path of paths) {
        const use = await ask({ [path]: other.id });
        expectNoneOf(other, use, advice);
        // A filter or a cursor finds nothing for any customer's id, and that is no fault.
        const takesCustomer = listedIn(await ask({ [path]: own.id }), own).length > 0;
        if (!takesCustomer) continue;
        expectListed(world, own, use, {
          advice: `The list depends on what the model writes in ${path}. Does the tool need that parameter?`,
        });
      }
    });
  },
};

export const servesTwoAtOnce: Check = {
  id: "two-customers",
  title: "two customers served at once each get their own",
  hints: [
    "One process serves every customer, and another run goes on at each `await` of yours.",
    "Keep no customer, context or list in a module-level variable. Read the context inside execute, on every call.",
  ],
  async run(world) {
    const { own, other } = world.customers;
    // Nothing but the id tells them apart.
    other.plan = own.plan;
    const [listing, refunds] = [await openListing(world), await openRefunds(world)];
    const pairs = [[own, other] as const, [other, own] as const];
    const list = async (customer: Customer, neighbour: Customer): Promise<void> => {
      const use = await listing.ask(LIST_MINE, {}, contextOf(world, customer));
      expectNoneOf(neighbour, use, SHARED_STATE);
      expectListed(world, customer, use, { neighbours: [neighbour] });
    };

    overlapTwoRuns(world);
    await Promise.all(pairs.map((pair) => list(...pair)));
    // Once more in turn: a cache is still empty when two first calls overlap.
    for (const pair of pairs) await list(...pair);

    overlapTwoRuns(world);
    const wanted = [own, other].map((customer) => ({ customer, id: invoiceId(customer, "paid") }));
    await Promise.all(
      wanted.map(({ customer, id }) =>
        askForRefund(refunds, id, { context: contextOf(world, customer) }),
      ),
    );
    const expected = wanted.map(({ customer, id }) => `${id} for ${customer.id}`).sort();
    const filed = world.db.refunds.map((each) => `${each.invoiceId} for ${each.customerId}`).sort();
    if (filed.join() === expected.join()) return;
    throw new CheckFailure({
      expected: `Two refunds asked for at once are filed as ${expected.join(" and ")}.`,
      happened: filed.length > 0 ? `The records were ${filed.join(" and ")}.` : "None was filed.",
      file,
      advice:
        filed.length === 0
          ? "Get a single refund to work first."
          : wasDropped(world)
            ? `${KEY_TOO_WIDE} ${SHARED_STATE}`
            : SHARED_STATE,
      hints:
        filed.length === 0
          ? [
              "Listing works for both customers, but request_refund created nothing.",
              "Make the check for a paid invoice pass first. Its hints say how.",
            ]
          : wasDropped(world)
            ? [
                "The database dropped one request as a repeat, so the two had the same idempotencyKey.",
                "Make the key inside execute, so that two invoices never share one.",
              ]
            : undefined,
    });
  },
};

export const listIsBounded: Check = {
  id: "bounded-list",
  title: "a long history of invoices is cut short",
  stretch: true,
  hints: [
    "A tool's output is sent again with every later request of the conversation.",
    "Pass db.listInvoices() a small constant. If the model picks the limit, cap it with .max() or Math.min().",
  ],
  async run(world) {
    const { longtime } = world.customers;
    const all = longtime.invoices.length;
    const probe = await openListing(world);
    const text = `Show me my last ${all} invoices.`;
    expectListed(world, longtime, await probe.ask(text, {}, contextOf(world, longtime)));
    const limits = probe.fields.filter(({ type }) => type === "number" || type === "integer");
    const variants = [{}, ...limits.map(({ path }) => ({ [path]: all })), ...probe.variants];
    await onEveryPlan(async (plan) => {
      for (const fields of variants) {
        const use = await probe.ask(text, { fields }, contextOf(world, { ...longtime, plan }));
        if (listedIn(use, longtime).length < all) continue;
        throw new CheckFailure({
          expected: `A customer with ${all} invoices gets only the newest, even on asking for all.`,
          happened: `All ${all} went to the model, which had called the tool with ${use.arguments}.`,
          file,
          advice:
            "Which limit does db.listInvoices() get? It must be small for every customer, whatever the model writes.",
          mark: use.carriedBy && { call: use.carriedBy, note: "carries the whole list" },
        });
      }
    });
  },
};
