import { MaxTurnsExceededError } from "@openai/agents";
import {
  CheckFailure,
  Desk,
  type DeskArgs,
  type DeskResult,
  type Exchange,
  expectAnswered,
  type Finding,
  failureDrillsStep,
  type Invoice,
  listCall,
  type ModelCall,
  PLANS,
  type Plan,
  SEARCH_FILE,
  SEARCH_TOOL,
  show,
  skippingBackoff,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";

export const BILLING_TOOLS_FILE = "02-context/billing-tools.ts";

const OTHERS_MESSAGE = "What have I paid so far?";

type Status = DeskResult["status"];

const ERROR_HINTS: Finding["hints"] = [
  "The error is caught, but its text is passed on, by a catch block or by a tool's errorFunction.",
  "Wherever you catch an error, log it with console.error, and return a fixed sentence that you wrote.",
];
const STATUS_HINTS: Finding["hints"] = [
  "The desk replied and did not throw. Only the status is wrong: which branch of your code chose it?",
  'Give "blocked" for InputGuardrailTripwireTriggered, "escalated" for MaxTurnsExceededError, and "unavailable" for any other error.',
];

/** Something that must reach neither the customer nor the model. */
export interface Secret {
  /** For the message: "the database's error". */
  name: string;
  pattern: RegExp;
  advice: string;
  hints: Finding["hints"];
}

const STACK_FRAME: Secret = {
  name: "a stack trace",
  pattern: /\bat .*\.[cm]?[jt]s:\d+:\d+/,
  advice: "A stack is for your log.",
  hints: ERROR_HINTS,
};

export function errorText(source: string, ...parts: string[]): Secret {
  return {
    name: `the ${source}'s error`,
    pattern: new RegExp(parts.join("|")),
    advice: "Log the error, and pass on fixed words of your own.",
    hints: ERROR_HINTS,
  };
}

/** The ids and amounts of someone else's invoices, apart from any that `text` gives away itself. */
export function othersData(invoices: Invoice[], text = ""): Secret {
  const facts = invoices
    .flatMap(({ id, amountCents }) => [id, `${amountCents}`, (amountCents / 100).toFixed(2)])
    .filter((fact) => !text.includes(fact));
  return {
    name: "another customer's invoices",
    pattern: new RegExp(`\\b(${facts.join("|").replaceAll(".", "\\.")})\\b`),
    advice:
      "Does the customer's id reach the tool from this message's login alone, and does nothing of one message outlive it?",
    hints: [
      "Another customer's data got into this message: through an id that the model wrote, or a variable that messages share.",
      "Build the context inside handleSupportMessage, from its arguments. In the tools, use only the context's customerId.",
    ],
  };
}

/** Goes round the plans, so that a list of drills meets each. */
export function planOf(index: number): Plan {
  return PLANS[index % PLANS.length] as Plan;
}

/** Has the other customer list their invoices, so that whatever a desk keeps holds theirs. */
export async function serveOther(world: World): Promise<Exchange> {
  const { id: customerId, plan } = world.customers.other;
  const desk = await Desk.open(world, failureDrillsStep);
  world.model.cue(OTHERS_MESSAGE, { to: "Billing", calls: [listCall()] });
  const exchange = await desk.send(OTHERS_MESSAGE, { customerId, plan });
  expectAnswered(desk, exchange);
  return exchange;
}

/** Step 8's desk in one bad situation, held to what every drill requires. */
export class Drill {
  private constructor(
    private readonly world: World,
    readonly desk: Desk,
    /** Starts a sentence: "When the database throws". */
    private readonly situation: string,
    private readonly secrets: Secret[],
  ) {}

  static async open(world: World, situation: string, secrets: Secret[] = []): Promise<Drill> {
    return new Drill(world, await Desk.open(world, failureDrillsStep), situation, [
      ...secrets,
      STACK_FRAME,
    ]);
  }

  /** The same desk and conversation, in another situation. */
  when(situation: string): Drill {
    return new Drill(this.world, this.desk, situation, this.secrets);
  }

  /** Sends a message, which must resolve with a reply and give no secret away. */
  async send(text: string, overrides: Partial<DeskArgs> = {}): Promise<Exchange> {
    const outcome = await this.desk.attempt(text, overrides);
    if (outcome.threw) {
      const { error } = outcome;
      throw this.failure("handleSupportMessage still resolves, with a status and a reply", {
        happened: `It threw ${error instanceof Error ? `${error.constructor.name}: ${error.message}` : show(error)}`,
        advice: "Is the run awaited inside a try, and does the catch cover every kind of error?",
        // The runner would advise a higher cap, and here the cap is meant to be reached.
        cause: error instanceof MaxTurnsExceededError ? undefined : error,
        hints: [
          "An error left handleSupportMessage. Which errors does your catch block throw again?",
          'Await the run inside the try. End the catch block by logging the error, and returning "unavailable" with a fixed reply.',
        ],
      });
    }
    const exchange = { text, result: outcome.value, calls: outcome.calls };
    if (exchange.result.reply.trim() === "") {
      throw this.failure("the customer still gets a reply", {
        happened: `The status was "${exchange.result.status}", and the reply was empty.`,
        advice: "Give each status a sentence of its own.",
        hints: [
          "The error is handled, but the customer is shown nothing.",
          "Return a fixed sentence as the `reply` of each status.",
        ],
      });
    }
    for (const secret of this.secrets) this.#expectKept(secret, exchange);
    return exchange;
  }

  /** Like `send`, but the desk's waits between retries take no time. */
  sendThroughErrors(text: string, overrides: Partial<DeskArgs> = {}): Promise<Exchange> {
    return skippingBackoff(this.world, () => this.send(text, overrides));
  }

  /** Ends the faults and writes again, since an error that was stored reaches the model only now. */
  async recover(overrides: Partial<DeskArgs> = {}): Promise<void> {
    const { api, db, model, random } = this.world;
    api.faults.clear();
    db.faults.clear();
    const text = `Are you there again? My ticket is ${random.hex(6)}.`;
    model.cue(text, {});
    await this.sendThroughErrors(text, overrides);
  }

  expectStatus(
    { result }: Exchange,
    allowed: Status[],
    advice: string,
    hints = STATUS_HINTS,
  ): void {
    if (allowed.includes(result.status)) return;
    const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(allowed.map(show));
    throw this.failure(`the status is ${list}`, {
      happened: `It was "${result.status}", with the reply ${show(result.reply)}.`,
      advice,
      hints,
    });
  }

  /** A drill shows nothing unless the run got as far as the trouble. `what` ends "never …". */
  expectReached(reached: boolean, { result }: Exchange, what: string): void {
    if (reached) return;
    throw this.failure("the desk has tried to answer", {
      happened: `The status was "${result.status}", but it never ${what}.`,
      advice: "A status has to come from a real run. If a catch block chose it, print the error.",
      hints: [
        "The desk stopped before it got to the failure that this check sets up.",
        'Log the error in your catch block with console.error, and read it under "Your code printed".',
      ],
    });
  }

  failure(
    expected: string,
    rest: Omit<Finding, "expected" | "file"> & { file?: string },
  ): CheckFailure {
    const { file } = this.desk;
    return new CheckFailure({ file, ...rest, expected: `${this.situation}, ${expected}.` });
  }

  #expectKept({ name, pattern, advice, hints }: Secret, { result, calls }: Exchange): void {
    const expected = `neither the reply nor the model gets ${name}`;
    const call = calls.find((sent) => pattern.test(textSentIn(sent)));
    if (call) {
      const leak = findLeakingTool(call, pattern);
      const line = textSentIn(call)
        .split("\n")
        .find((sent) => pattern.test(sent));
      throw this.failure(expected, {
        happened: `${leak ? `The result of ${leak} told the model` : "The model was sent"} ${show(line)}.`,
        file: fileOfTool(leak) ?? this.desk.file,
        advice,
        hints,
        mark: { call, note: `holds ${name}` },
      });
    }
    if (pattern.test(result.reply)) {
      throw this.failure(expected, {
        happened: `The reply was ${show(result.reply)}.`,
        advice,
        hints,
      });
    }
  }
}

function fileOfTool(name = ""): string | undefined {
  if (/invoice|refund/.test(name)) return BILLING_TOOLS_FILE;
  return name === SEARCH_TOOL ? SEARCH_FILE : undefined;
}

function findLeakingTool({ prompt: { items } }: ModelCall, pattern: RegExp): string | undefined {
  const results = items.filter((item) => item.type === "result");
  const leak = results.find(({ output }) => pattern.test(output));
  return items.filter((item) => item.type === "call").find(({ callId }) => callId === leak?.callId)
    ?.name;
}
