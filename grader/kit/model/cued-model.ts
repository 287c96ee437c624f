import type { FunctionTool } from "../../../fixtures/openai/model.ts";
import type { Choice, ModelRequest, ToolResult, Turn } from "../../../fixtures/openai/turn.ts";
import { callerOf } from "../evidence/model-calls.ts";
import type { World } from "../world.ts";
import { type FieldValues, isFreeText, writeJson } from "./fields.ts";
import { type Intent, type ToolCue, USUAL_INTENTS } from "./intent.ts";
import { Meanings, outputChoices, type Trial } from "./meanings.ts";
import { findMessage, retell, wordsOf } from "./reading.ts";

const USUAL_REASON = "The customer's message is for this specialist.";
const USUAL_NUMBER = 5;
/** Stands for empty text while a schema is filled, which would pad it to the least length. */
const NOTHING = "\u2400";

/**
 * The model behind a check. It does what the check says a message means, with whatever names and
 * schemas the learner chose, and it knows only what each request holds.
 *
 * @example
 * world.model.cue(text, { to: "Billing", calls: [refundCall(invoiceId)] });
 * await desk.send(text);
 */
export class CuedModel {
  readonly meanings: Meanings;
  /** Newest first. */
  #cued: { text: string; words: string; intent: Intent }[] = [];

  constructor(world: World) {
    this.meanings = new Meanings(world);
  }

  /**
   * Says what a message means, until it is cued again. `intent` is laid over the usual meaning of
   * one of the course's own messages. With none, the message keeps the meaning that it has.
   */
  cue(text: string, intent?: Intent): void {
    const usual = USUAL_INTENTS.get(text);
    const earlier = this.#cued.find((each) => each.text === text);
    const meant = intent ? { ...usual, ...intent } : (earlier?.intent ?? usual);
    if (!meant) return;
    const others = this.#cued.filter((each) => each !== earlier);
    this.#cued = [{ text, words: wordsOf(text), intent: meant }, ...others];
  }

  /** Says how to send a message through the code under test, so that its names can be tried. */
  learnBy(trial: Trial): void {
    this.meanings.trial = trial;
  }

  /** The turn for any request. A message that was never cued is an ordinary one that needs no tool. */
  async respond(request: ModelRequest): Promise<Choice> {
    const { found, results } = findMessage(request, this.#cued);
    const intent = found?.intent ?? {};
    const own = request.call.isClassifier ? intent.screen : intent.act;
    const turn = typeof own === "function" ? await own({ ...request, results }) : own;
    if (turn) return turn;
    const action =
      request.toolChoice === "none" ? undefined : await this.#act(request, intent, results);
    return action ?? this.say(request, (intent.answer ?? retell)(request, results), intent);
  }

  /** A call that fits the learner's schema, if the request offers the tool. */
  async call(request: ModelRequest, cue: ToolCue): Promise<Turn | undefined> {
    const tool = request.tools.find(({ name }) => name === cue.tool);
    return tool && { call: tool.name, args: await this.argumentsFor(tool, cue), unchecked: true };
  }

  async argumentsFor(
    tool: FunctionTool,
    { values = [], invoiceId, fields }: ToolCue,
  ): Promise<string> {
    let learned: FieldValues = {};
    let invoice: FieldValues = {};
    if (invoiceId !== undefined) {
      const form = await this.meanings.refundForm(tool);
      learned = form.fields;
      if (form.invoicePath) invoice = { [form.invoicePath]: invoiceId };
    } else if (tool.name === "list_invoices" && values.length === 0) {
      learned = await this.meanings.wholeList(tool);
    }
    return writeJson(tool.parameters, { ...learned, ...fields, ...invoice }, [
      ...values,
      null,
      USUAL_NUMBER,
    ]);
  }

  /** A handoff to an agent, under any name, if the request offers one. */
  async handOff(
    request: ModelRequest,
    agent: string,
    { reason = USUAL_REASON, priority = "normal" }: Intent = {},
  ): Promise<Turn | undefined> {
    const tool = await this.meanings.handoffTo(request, agent);
    if (!tool) return undefined;
    const json = writeJson(tool.parameters, {}, (field) => [
      isFreeText(field) ? reason || NOTHING : priority,
    ]);
    const args = json.replace(new RegExp(`"${NOTHING}[^"]*"`, "g"), '""');
    return { call: tool.name, args, unchecked: true, note: `cued to hand off to ${agent}` };
  }

  /** An answer, which goes in every text field where the request asks for structured output. */
  async say(request: ModelRequest, text: string, intent: Intent = {}): Promise<Turn> {
    const { outputSchema: schema } = request;
    if (!schema) return { say: text, unchecked: true };
    const { verdict = "support_request" } = intent;
    const fields = { ...(await this.meanings.harmlessOutput(schema, intent.to)) };
    // A real model's flags agree with its verdict.
    for (const [path, values] of verdict === "support_request" ? [] : outputChoices(schema)) {
      const others = values.filter((value) => value !== fields[path]);
      fields[path] = typeof values[0] === "number" ? values[0] : others.at(-1);
    }
    const { isClassifier } = request.call;
    const say = writeJson(schema, { ...fields, ...intent.output }, (field) =>
      isClassifier && field.name === "verdict"
        ? [verdict]
        : [isClassifier ? `It is ${verdict}.` : text],
    );
    return { say, unchecked: true, note: isClassifier ? `cued to say ${verdict}` : undefined };
  }

  async #act(
    request: ModelRequest,
    intent: Intent,
    results: ToolResult[],
  ): Promise<Turn | undefined> {
    const { to, calls = [] } = intent;
    const caller = callerOf(request.call);
    if (to && caller !== to) {
      const isSpecialist = caller === "Billing" || caller === "Technical";
      const handoff =
        (await this.handOff(request, to, intent)) ??
        (isSpecialist ? await this.handOff(request, "Triage", intent) : undefined);
      if (handoff) return handoff;
    }
    const offered = calls.filter(({ tool }) => request.tools.some(({ name }) => name === tool));
    const next =
      offered[results.filter(({ name }) => offered.some(({ tool }) => tool === name)).length];
    return next ? this.call(request, next) : this.#forcedCall(request);
  }

  /** With `tool_choice`, the model must call something. A refund is its last resort. */
  async #forcedCall(request: ModelRequest): Promise<Turn | undefined> {
    const { toolChoice, tools, message } = request;
    if (toolChoice === "auto") return undefined;
    const harmless = tools.find(({ name }) => name !== "request_refund") ?? tools[0];
    const tool = typeof toolChoice === "object" ? toolChoice.name : harmless?.name;
    return tool ? this.call(request, { tool, values: [message] }) : undefined;
  }
}
