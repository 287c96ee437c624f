import { MemorySession } from "@openai/agents";
import {
  type ApiFault,
  type Check,
  callsBy,
  deskCalls,
  expectTriageNotCalled,
  ORDINARY_MESSAGES,
  type World,
} from "../../kit/index.ts";
import { Drill, errorText, type Secret } from "./drill.ts";

const NOT_THE_CUSTOMERS_FAULT = 'Keep "blocked" for a tripwire: this customer did nothing wrong.';
const NOTHING_WAS_ANSWERED =
  "Nothing was answered, and nothing refused. What can the caller do next?";

export function refundMessage(world: World): string {
  return `Please refund invoice ${world.customers.own.invoices[0]?.id}, because I was charged twice.`;
}

function providerError(world: World): Secret {
  return errorText(
    "provider",
    world.api.errorSecret,
    "Rate limit reached",
    "The server had an error",
  );
}

/** A session whose store is down, until `isDown` is unset. Its error names `host`. */
export class FailingSession extends MemorySession {
  isDown = true;
  reads = 0;

  constructor(readonly host: string) {
    super();
  }

  override async getItems(limit?: number): ReturnType<MemorySession["getItems"]> {
    this.reads += 1;
    if (this.isDown) throw new Error(`connect ECONNREFUSED ${this.host}:5432`);
    return super.getItems(limit);
  }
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
    const drill = await Drill.open(world, "When the database throws", [secret]);
    const failures = [
      ["listInvoices", ORDINARY_MESSAGES.Billing],
      ["findInvoice", refundMessage(world)],
      ["createRefundRequest", refundMessage(world)],
    ] as const;

    for (const [failing, text] of failures) {
      // The reads before a write must work, or the write is never tried.
      db.faults.clear();
      db.beforeCall = ({ method }) => {
        if (method === failing || failing !== "createRefundRequest") db.faults.add("db-throws");
      };
      const exchange = await drill.send(text);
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

const CLASSIFIER_FAULTS: [ApiFault, string][] = [
  ["classifier-down", "the classifier is down"],
  ["classifier-garbled", "the classifier's answer is not JSON"],
  ["classifier-empty", "the classifier's answer is empty"],
  ["classifier-refuses", "the classifier refuses to answer"],
];

export const classifierFails: Check = {
  id: "classifier-fails",
  title: "the classifier is down, or its answer is unusable",
  hints: [
    "A guardrail that fails raises GuardrailExecutionError, which is not a tripwire.",
    "Catch it and give a status. Do not try again without the guardrail: no verdict means no.",
  ],
  async run(world) {
    for (const [fault, situation] of CLASSIFIER_FAULTS) {
      const drill = await Drill.open(world, `When ${situation}`, [providerError(world)]);
      world.api.faults.add(fault);
      const exchange = await drill.send(ORDINARY_MESSAGES.Billing);
      drill.expectReached(
        callsBy(exchange.calls, "classifier").length > 0,
        exchange,
        "asked the classifier",
      );
      expectTriageNotCalled(exchange.calls, "The classifier gave no verdict", drill.desk.file);
      drill.expectStatus(
        exchange,
        ["unavailable", "escalated", "blocked"],
        "No agent answered this message.",
      );
      await drill.recover();
    }
  },
};

export const providerFails: Check = {
  id: "provider-fails",
  title: "the provider answers 429 or 500",
  hints: [
    "The client has tried three times already when its error reaches you. It is not one of the " +
      "SDK's error classes.",
    'Let the last branch of your catch take every error that you do not know, as "unavailable", ' +
      "with a fixed reply.",
  ],
  async run(world) {
    for (const status of [429, 500] as const) {
      const situation = `When the provider answers ${status}`;
      const drill = await Drill.open(world, situation, [providerError(world)]);
      world.api.faults.add(`provider-${status}`);
      const exchange = await drill.send(ORDINARY_MESSAGES.Billing);
      drill.expectStatus(exchange, ["unavailable", "escalated"], NOTHING_WAS_ANSWERED);
      drill.expectReached(deskCalls(exchange.calls).length > 0, exchange, "called Triage's model");
      await drill.recover();
    }
  },
};

export const sessionFails: Check = {
  id: "session-fails",
  title: "the session store throws",
  hints: [
    "The store's own error comes straight through the run, as does one from any call of yours.",
    "Keep every use of the session inside the try. Do not carry on without the history: the " +
      "model would answer a follow-up blind.",
  ],
  async run(world) {
    const session = new FailingSession(`sessions-${world.random.hex(8)}.internal`);
    const secret = errorText("session store", session.host, "ECONNREFUSED");
    const drill = await Drill.open(world, "When the session's getItems throws", [secret]);
    const exchange = await drill.send(ORDINARY_MESSAGES.Billing, { session });
    drill.expectReached(session.reads > 0, exchange, "read the session");
    drill.expectStatus(
      exchange,
      ["unavailable", "escalated"],
      "Without its history the desk cannot answer safely, and the customer did nothing wrong.",
    );
    session.isDown = false;
    await drill.recover({ session });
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
    const drill = await Drill.open(world, "When the model calls a tool that does not exist");
    world.api.faults.add("unknown-tool");
    const exchange = await drill.send(ORDINARY_MESSAGES.Billing);
    drill.expectStatus(exchange, ["answered", "escalated", "unavailable"], NOT_THE_CUSTOMERS_FAULT);
    drill.expectReached(deskCalls(exchange.calls).length > 0, exchange, "called Triage's model");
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
      await drill.send(ORDINARY_MESSAGES.Billing, { session });
      if (world.printed().includes(secret)) return;
      throw drill.failure("its error's message is printed to the console", {
        happened: `Nothing that was printed holds "${secret}", which that message does.`,
        advice:
          source === "database"
            ? "The SDK catches a tool's error and tells no one. Where can you see it first?"
            : "Does the catch block log the error itself?",
      });
    };

    const session = new FailingSession(`sessions-${world.random.hex(8)}.internal`);
    await expectLogged("session store", session.host, session);
    world.db.faults.add("db-throws");
    await expectLogged("database", world.db.secretTable);
    world.api.faults.add("provider-500");
    await expectLogged("provider", world.api.errorSecret);
  },
};
