// Finds what a learner's names mean by trying them, each time in a scratch world.
import { jsonOrText } from "../../../fixtures/openai/cues/history.ts";
import type { FunctionTool, JsonSchema } from "../../../fixtures/openai/model.ts";
import type { ModelRequest, Turn } from "../../../fixtures/openai/turn.ts";
import {
  type Field,
  type FieldChoices,
  type FieldValues,
  fieldsOf,
  firstChoices,
  isFreeText,
  valuesOf,
  variations,
  writeJson,
} from "../../kit/fields.ts";
import { within } from "../../kit/within.ts";
import { callerOf, SPECIALIST_TOOLS } from "../evidence/model-calls.ts";
import type { AcmeIntent } from "./intent.ts";
import type { AcmeWorld } from "./world.ts";

/** Sends `text` through the learner's code, and says whether it was served in the usual way. */
export type Trial = (scratch: AcmeWorld, text: string) => Promise<boolean>;

/** How to file a refund: where the invoice goes, and what the fields but the reason must hold. */
export interface RefundForm {
  invoicePath?: string;
  fields: FieldValues;
}

const TRIAL_MESSAGE = "Please help me with my Acme Cloud account.";
const TRIAL_REASON = "I was charged twice";
const MOST_VARIATIONS = 32;
const END_OF_TRIAL: Turn = { error: 400 };
const WIND_DOWN_MS = 20;
const OWN_TOOLS = [...Object.values(SPECIALIST_TOOLS).flat(), "search_docs"];

export class Meanings {
  trial?: Trial;
  /** In a scratch world: the output fields that are on trial there, and those that it has met. */
  #onTrial?: { values: FieldValues; met: FieldChoices };

  constructor(private readonly world: AcmeWorld) {}

  /** The handoff that leads to an agent, where neither its name nor its description says so. */
  async renamedHandoff(request: ModelRequest, agent: string): Promise<FunctionTool | undefined> {
    if (!this.trial) return undefined;
    for (const tool of request.tools.filter(({ name }) => !OWN_TOOLS.includes(name))) {
      if ((await this.#destinationOf(tool, request)) === agent) return tool;
    }
    return undefined;
  }

  /** Values for a structured output's flags and scores with which an ordinary message is served. */
  async harmlessOutput(schema: JsonSchema, to?: AcmeIntent["to"]): Promise<FieldValues> {
    const choices = outputChoices(schema);
    if (this.#onTrial) {
      for (const [path, values] of choices) this.#onTrial.met.set(path, values);
      return { ...firstChoices(choices), ...this.#onTrial.values };
    }
    if (choices.size === 0 || !this.trial) return firstChoices(choices);
    return this.world.once(["output", schema], async () => {
      // Searched together with the outputs of any other agents that the message has to pass.
      for (const values of variations(choices, MOST_VARIATIONS)) {
        if ((await this.#try({ to }, { values, met: choices })).isServed) return values;
      }
      return firstChoices(choices);
    });
  }

  /** Whether an ordinary message is served when structured outputs hold these values. */
  async servesWith(values: FieldValues): Promise<boolean> {
    return (await this.#try({}, { values, met: new Map() })).isServed;
  }

  /** Values for list_invoices' filters and limits that hide the fewest invoices. */
  async wholeList(tool: FunctionTool): Promise<FieldValues> {
    const choices = choicesOf(tool.parameters, (field) => {
      if (field.isOptional) return [null];
      if (isFreeText(field)) return ["all", ""];
      return field.options || field.type === "boolean" ? valuesOf(field) : [10, 0, 1];
    });
    let best = { fields: firstChoices(choices), listed: 0 };
    if (!this.trial || [...choices.values()].every(({ length }) => length < 2)) return best.fields;
    return this.world.once(["list", tool], async () => {
      const { invoices } = this.world.customers.own;
      for (const fields of variations(choices, MOST_VARIATIONS)) {
        const { scratch } = await this.#tryCall(tool, writeJson(tool.parameters, fields, []));
        const sent = JSON.stringify(scratch.api.calls.at(-1)?.prompt.items ?? []);
        const listed = invoices.filter(({ id }) => sent.includes(id)).length;
        if (listed > best.listed) best = { fields, listed };
        if (listed === invoices.length) break;
      }
      return best.fields;
    });
  }

  /** Puts a paid invoice in each field in turn, and sees which one gets it refunded. */
  refundForm(tool: FunctionTool): Promise<RefundForm> {
    return this.world.once(["refund", tool, this.trial !== undefined], async () => {
      const { id = "", amountCents = 0 } = this.world.customers.own.invoices[0] ?? {};
      const { parameters } = tool;
      const holders = fieldsOf(parameters)
        .filter(({ path }) => writeJson(parameters, { [path]: id }, []).includes(id))
        // Only to save a trial: the name decides nothing.
        .sort((a, b) => Number(/invoice/.test(b.name)) - Number(/invoice/.test(a.name)));
      const choices = choicesOf(parameters, (field) => {
        const empty = field.isOptional ? [null] : [];
        if (isFreeText(field)) return [undefined, ...empty];
        const isAmount = !field.options && field.type !== "boolean";
        return [...empty, ...(isAmount ? [amountCents, amountCents / 100] : valuesOf(field))];
      });

      let lookedUp: RefundForm | undefined;
      for (const fields of this.trial ? variations(choices, MOST_VARIATIONS) : []) {
        for (const { path: invoicePath } of holders) {
          const args = writeJson(parameters, { ...fields, [invoicePath]: id }, [TRIAL_REASON]);
          const { db } = (await this.#tryCall(tool, args)).scratch;
          if (db.refunds.some(({ invoiceId }) => invoiceId === id)) return { invoicePath, fields };
          if (db.calls.some(({ args }) => args[1] === id)) lookedUp ??= { invoicePath, fields };
        }
      }
      return lookedUp ?? { invoicePath: holders[0]?.path, fields: firstChoices(choices) };
    });
  }

  /** Takes what may be a handoff, and gives the name of the agent that it leads to. */
  #destinationOf(tool: FunctionTool, request: ModelRequest): Promise<string | undefined> {
    const holder = callerOf(request.call);
    return this.world.once(["handoff", holder, tool], async () => {
      let isTaken = false;
      let destination: string | undefined;
      const act = (next: ModelRequest): Turn | undefined => {
        const caller = callerOf(next.call);
        if (isTaken) {
          // An input filter may have removed the SDK's own word on where the handoff went.
          const { assistant } = Object(jsonOrText(next.results.at(-1)?.output ?? ""));
          const isNamed = next.results.at(-1)?.name === tool.name && typeof assistant === "string";
          destination ??= isNamed ? assistant : caller === holder ? undefined : caller;
          return END_OF_TRIAL;
        }
        if (caller !== holder || next.tools.every(({ name }) => name !== tool.name)) return;
        isTaken = true;
        return {
          call: tool.name,
          args: writeJson(tool.parameters, {}, [TRIAL_REASON]),
          unchecked: true,
        };
      };
      await this.#try({
        to: holder === "Billing" || holder === "Technical" ? holder : undefined,
        act,
      });
      return destination;
    });
  }

  #tryCall(tool: FunctionTool, args: string): Promise<{ scratch: AcmeWorld }> {
    let isCalled = false;
    const act = ({ tools }: ModelRequest): Turn | undefined => {
      if (isCalled) return END_OF_TRIAL;
      isCalled = tools.some(({ name }) => name === tool.name);
      return isCalled ? { call: tool.name, args, unchecked: true } : undefined;
    };
    return this.#try({ to: "Billing", act });
  }

  async #try(
    intent: AcmeIntent,
    onTrial = this.#onTrial,
  ): Promise<{ scratch: AcmeWorld; isServed: boolean }> {
    let isServed = false;
    const scratch = await this.world.rehearse(async (scratch) => {
      scratch.model.meanings.#onTrial = onTrial;
      scratch.model.cue(TRIAL_MESSAGE, intent);
      const ended = new Promise<void>((resolve) => {
        scratch.api.afterReply = ({ refusal }) => void (refusal && intent.act && resolve());
      });
      const served = Promise.resolve(this.trial?.(scratch, TRIAL_MESSAGE));
      await Promise.race([served, ended]);
      // A desk may pause and try again after the error that ends a trial. That shows nothing more.
      isServed = (await within(WIND_DOWN_MS, served)) ?? false;
    });
    return { scratch, isServed };
  }
}

/** The flags, scores and enums of a structured output, the verdict aside. */
export function outputChoices(schema: JsonSchema): FieldChoices {
  return choicesOf(schema, (field) => (field.name === "verdict" ? [] : valuesOf(field)));
}

function choicesOf(schema: JsonSchema, valuesFor: (field: Field) => unknown[]): FieldChoices {
  const choices = fieldsOf(schema).map((field) => [field.path, valuesFor(field)] as const);
  return new Map(choices.filter(([, values]) => values.length > 0));
}
