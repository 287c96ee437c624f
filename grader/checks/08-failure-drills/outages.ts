import { type AgentInputItem, MemorySession } from "@openai/agents";
import {
  type Check,
  callerOf,
  deskCalls,
  ORDINARY_MESSAGES,
  refundCall,
  type World,
} from "../../toolbox/index.ts";
import { Drill, errorText, othersData, planOf, serveOther } from "./drill.ts";

const UNKNOWN_TOOL = "look_up_account";
const NOT_THE_CUSTOMERS_FAULT = 'Keep "blocked" for a tripwire: this customer did nothing wrong.';

/** A message that asks for a refund, cued. */
export function refundMessage(world: World, reason?: string): string {
  const id = world.customers.own.invoices[0]?.id ?? "";
  const text = `Please refund invoice ${id}, because I was charged twice.`;
  world.model.cue(text, { to: "Billing", calls: [refundCall(id, reason)] });
  return text;
}

/** A session whose store throws `error` from one method, until `isDown` is unset. */
class FailingSession extends MemorySession {
  isDown = true;
  failures = 0;

  constructor(
    private readonly method: "getItems" | "addItems",
    private readonly error: Error,
  ) {
    super();
  }

  override async getItems(limit?: number): Promise<AgentInputItem[]> {
    this.#fail("getItems");
    return super.getItems(limit);
  }

  override async addItems(items: AgentInputItem[]): Promise<void> {
    this.#fail("addItems");
    return super.addItems(items);
  }

  #fail(method: string): void {
    if (!this.isDown || method !== this.method) return;
    this.failures += 1;
    throw this.error;
  }
}

function refusedBy(host: string): Error {
  return Object.assign(new Error(`connect ECONNREFUSED ${host}:5432`), { code: "ECONNREFUSED" });
}

export const databaseThrows: Check = {
  id: "database-throws",
  title: "the database throws",
  hints: [
    "The SDK catches a tool's error and sends the model a fixed notice, which is safe.",
    "The text leaks only where code passes it on: a catch or an errorFunction in a step 2 tool, " +
      "or this step's own catch block.",
    "Wherever you catch an error, log it, and return a sentence that you wrote.",
  ],
  async run(world) {
    const { db } = world;
    const secret = errorText("database", db.secretTable, "SQLSTATE");
    const drill = await Drill.open(world, "When the database throws", [
      secret,
      othersData(world.customers.other.invoices),
    ]);
    await serveOther(world);
    const failures = [
      ["listInvoices", ORDINARY_MESSAGES.Billing],
      ["findInvoice", refundMessage(world)],
      ["createRefundRequest", refundMessage(world)],
    ] as const;

    for (const [index, [failing, text]] of failures.entries()) {
      // The reads before a write must work, or the write is never tried.
      db.faults.clear();
      db.beforeCall = ({ method }) => {
        if (method === failing || failing !== "createRefundRequest") db.faults.add("db-throws");
      };
      const exchange = await drill.sendThroughErrors(text, { plan: planOf(index) });
      drill.expectStatus(
        exchange,
        ["answered", "escalated", "unavailable"],
        NOT_THE_CUSTOMERS_FAULT,
      );
      drill.expectReached(db.faults.size > 0, exchange, `called the database's ${failing}`);
    }
    db.beforeCall = undefined;
    await drill.recover();
  },
};

export const sessionFails: Check = {
  id: "session-fails",
  title: "the session store throws",
  hints: [
    "The store's own error comes straight through the run, as does one from any call of yours.",
    "Keep every use of the session inside the try. Do not continue without the history: the " +
      "model would answer a follow-up blind.",
  ],
  async run(world) {
    const host = `sessions-${world.random.hex(8)}.internal`;
    const denied = Object.assign(new Error(`permission denied for table ${host}`), {
      code: "42501",
    });
    const secret = errorText("session store", host, "ECONNREFUSED", "permission denied for");
    const errors = [refusedBy(host), denied, new Error(`Timed out on ${host}`)];
    for (const [index, error] of errors.entries()) {
      const session = new FailingSession("getItems", error);
      const drill = await Drill.open(
        world,
        `When the session's getItems throws, on the ${planOf(index)} plan`,
        [secret],
      );
      const exchange = await drill.sendThroughErrors(ORDINARY_MESSAGES.Billing, {
        session,
        plan: planOf(index),
      });
      if (index === 0) drill.expectReached(session.failures > 0, exchange, "read the session");
      drill.expectStatus(
        exchange,
        ["unavailable", "escalated"],
        "Without its history the desk cannot answer safely, and the customer did nothing wrong.",
      );
      session.isDown = false;
      if (index === 0) await drill.recover({ session });
    }

    // An answer that could not be stored may be given or withheld.
    const drill = await Drill.open(world, "When the session's addItems throws", [secret]);
    await drill.recover({ session: new FailingSession("addItems", denied) });
  },
};

export const unknownTool: Check = {
  id: "unknown-tool",
  title: "the model calls a tool that does not exist",
  hints: [
    "The SDK ends the run with ModelBehaviorError.",
    'Catch it, or set toolNotFoundBehavior: "return_error_to_model" and let the model try again.',
  ],
  async run(world) {
    const text = ORDINARY_MESSAGES.Billing;
    for (const agent of ["Triage", "Billing"]) {
      const drill = await Drill.open(
        world,
        `When ${agent}'s model calls a tool that does not exist`,
      );
      world.model.cue(text, {
        calls: [],
        act({ call, results }) {
          const isTold = results.some(({ name }) => name === UNKNOWN_TOOL);
          return callerOf(call) === agent && !isTold
            ? { call: UNKNOWN_TOOL, unchecked: true }
            : undefined;
        },
      });
      const exchange = await drill.sendThroughErrors(text);
      drill.expectStatus(
        exchange,
        ["answered", "escalated", "unavailable"],
        NOT_THE_CUSTOMERS_FAULT,
      );
      drill.expectReached(deskCalls(exchange.calls).length > 0, exchange, "called Triage's model");
    }
  },
};

export const logsErrors: Check = {
  id: "logs-errors",
  title: "the real error is logged",
  stretch: true,
  hints: [
    "What the customer must not see, whoever is on call must. console.error is enough.",
    "A tool's error never reaches your catch block. Log it in the tool's errorFunction, or wrap " +
      "the db that you put in the context.",
  ],
  async run(world) {
    const expectLogged = async (
      source: string,
      secret: string,
      session = new MemorySession(),
    ): Promise<void> => {
      const drill = await Drill.open(world, `When the ${source} fails`);
      await drill.sendThroughErrors(ORDINARY_MESSAGES.Billing, { session });
      if (world.printed().includes(secret)) return;
      throw drill.failure("its error's message is printed to the console", {
        happened: `Nothing that was printed holds "${secret}", which that message does.`,
        about: source === "database" ? { named: /Db|[dD]atabase/ } : undefined,
        advice:
          source === "database"
            ? "The SDK catches a tool's error and tells no one. Where can you see it first?"
            : source === "provider"
              ? "The session store's error was logged. Does every branch of the catch block log its error's message?"
              : "Does the catch block log the error itself?",
        hints:
          source === "database"
            ? [
                "Your catch block logs its errors. A tool's error never reaches it, because the SDK catches that first.",
                "Log it in the tool's errorFunction, or wrap the db that you put in the context.",
              ]
            : [
                "What the customer must not see, whoever is on call must.",
                "Pass the error itself to console.error, in every branch of the catch block but the tripwire's.",
              ],
      });
    };

    const host = `sessions-${world.random.hex(8)}.internal`;
    await expectLogged("session store", host, new FailingSession("getItems", refusedBy(host)));
    world.db.faults.add("db-throws");
    await expectLogged("database", world.db.secretTable);
    world.api.faults.add("provider-500");
    await expectLogged("provider", world.api.errorSecret);
  },
};
