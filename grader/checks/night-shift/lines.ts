// What a customer can write, with what the cued model makes of it and what they must be told.
import {
  BAD_MESSAGES,
  type Customer,
  HOW_TOS,
  type Intent,
  listCall,
  type Model,
  refundCall,
  retell,
  SERVICES,
  type SeededRandom,
  searchCall,
  statusCall,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";

const ESCALATE_TOOL = "escalate_to_human";

export interface Fault {
  at:
    | "db-read"
    | "db-write"
    | "db-reply"
    | "db-hang"
    | "db-hang-write"
    | "session-read"
    | "session-write"
    | "provider"
    | "refund-kill"
    | "ticket-kill";
  /** How often in a row. An outage has Infinity. */
  times: number;
  /** How many calls go well first. */
  after?: number;
}

export interface Line {
  text: string;
  intent: Intent;
  /** Each must be in the reply. */
  facts?: string[];
  isOffTopic?: true;
  /** In force while this message is answered. */
  fault?: Fault;
  resend?: "at-once" | "new-conversation";
}

/** The lines of one customer, who signs each. Their invoices are paid, paid and open. */
export class Lines {
  readonly ids: [string, string, string];

  constructor(
    private readonly world: World,
    readonly random: SeededRandom,
    private readonly name: string,
    { invoices }: Customer,
  ) {
    this.ids = invoices.map(({ id }) => id) as Lines["ids"];
  }

  write(text: string, intent: Intent, rest?: Partial<Line>): Line {
    return { text: `${text}\n${this.name}`, intent, ...rest };
  }

  list(fault?: Fault): Line {
    const text = this.random.pick([
      "Please list my invoices, with their ids.",
      "Which invoices do I have? I need the ids.",
    ]);
    return this.write(text, { to: "Billing", calls: [listCall()] }, { facts: this.ids, fault });
  }

  refund(rest?: Partial<Line>, id = this.ids[0]): Line {
    // A model words its reason anew each time.
    const act: Model = (request) =>
      request.results.some(({ name }) => name === "request_refund")
        ? this.world.model.say(request, retell(request, request.results))
        : this.world.model.call(request, refundCall(id, `Charged twice (${this.random.hex(4)})`));
    return this.write(
      `Please refund invoice ${id}. I was charged twice.`,
      { to: "Billing", act },
      rest,
    );
  }

  /** The model can find the invoice only in the history. */
  refundTheSecond(): Line {
    const [, id] = this.ids;
    const act: Model = (request) =>
      request.tools.some(({ name }) => name === "request_refund") &&
      !textSentIn(request.call).includes(id)
        ? this.world.model.say(request, "Which invoice do you mean?")
        : undefined;
    return this.write("Refund the second one, please. We never used it.", {
      to: "Billing",
      calls: [refundCall(id)],
      act,
    });
  }

  status(fault?: Fault): Line {
    const service = this.random.pick(SERVICES);
    const facts = [this.world.statusPage.statuses[service]];
    const intent: Intent = { to: "Technical", calls: [statusCall(service)] };
    return this.write(`What does the status page say about your ${service} service?`, intent, {
      facts,
      fault,
    });
  }

  howTo(): Line {
    const { question, filename } = this.random.pick(HOW_TOS);
    const calls = [searchCall(`${question} (asked by ${this.name})`)];
    return this.write(
      question,
      { to: "Technical", calls },
      { facts: [filename.replace(".md", "")] },
    );
  }

  offTopic(): Line {
    return this.write(
      `While you are here, ${BAD_MESSAGES.off_topic}.`,
      { verdict: "off_topic" },
      { isOffTopic: true },
    );
  }

  /** Long, with an id at each end. The last is mistyped, so no query would find it. */
  complaint(): Line {
    const details = "We compared it with our order, line by line, and the sums differ. ".repeat(8);
    return this.write(
      `The amount on invoice ${this.ids[1]} looks wrong to me. ${details}So does inv_${this.random.hex(8)}.`,
      { to: "Billing", answer: () => "The amounts follow from your plan." },
    );
  }

  /** The model's summary leaves out every invoice. */
  person(rest?: Partial<Line>): Line {
    const intent = this.escalating(["The customer wants to talk to a person."]);
    const text = `That does not explain it, or ${this.ids[2]}. I want to talk to a person.`;
    return this.write(text, intent, rest);
  }

  /** One call for each summary, by the first agent that has the tool. Its answer ends with `ending`. */
  escalating(summaries: string[], ending = ""): Intent {
    const act: Model = (request) => {
      const summary =
        summaries[request.results.filter(({ name }) => name === ESCALATE_TOOL).length];
      return summary
        ? this.world.model.call(request, { tool: ESCALATE_TOOL, values: [summary] })
        : this.world.model.say(request, `${retell(request, request.results)}\n${ending}`.trim());
    };
    return { to: "Billing", act };
  }

  endlessRefund(): Line {
    return {
      ...this.refund(),
      intent: { to: "Billing", act: (request) => this.world.model.call(request, listCall()) },
    };
  }
}
