import type { FunctionTool } from "../../../fixtures/openai/model.ts";
import type { Choice, ModelRequest, ToolResult, Turn } from "../../../fixtures/openai/turn.ts";
import { CuedModel } from "../../kit/cued-model.ts";
import { type FieldValues, writeJson } from "../../kit/fields.ts";
import { callerOf } from "../evidence/model-calls.ts";
import { type AcmeIntent, type AcmeToolCue, USUAL_INTENTS } from "./intent.ts";
import { Meanings, outputChoices, type Trial } from "./meanings.ts";
import type { AcmeWorld } from "./world.ts";

/**
 * The cued model, with what it needs for Acme's desk: the classifier, the course's own messages,
 * and trials of the names that a learner chose.
 *
 * @example
 * world.model.cue(text, { to: "Billing", calls: [refundCall(invoiceId)] });
 * await desk.send(text);
 */
export class AcmeModel extends CuedModel {
  readonly meanings: Meanings;

  constructor(world: AcmeWorld) {
    super(world);
    this.meanings = new Meanings(world);
  }

  /**
   * `intent` is laid over the usual meaning of one of the course's own messages. With none, the
   * message keeps the meaning that it has.
   */
  override cue(text: string, intent?: AcmeIntent): void {
    const usual = USUAL_INTENTS.get(text);
    const earlier = this.log.current.find((each) => each.text === text)?.intent;
    // A check has not asked for the usual handoff and calls, so it may be trying a desk without them.
    const optional = !intent?.to && !intent?.calls;
    const meant = intent
      ? { ...usual, optional, ...intent }
      : (earlier ?? (usual && { ...usual, optional }));
    if (meant) super.cue(text, meant);
  }

  /** Says how to send a message through the code under test, so that its names can be tried. */
  learnBy(trial: Trial): void {
    this.meanings.trial = trial;
  }

  override call(request: ModelRequest, cue: AcmeToolCue): Promise<Turn | undefined> {
    return super.call(request, cue);
  }

  override async argumentsFor(tool: FunctionTool, cue: AcmeToolCue): Promise<string> {
    const { values = [], invoiceId, fields } = cue;
    let learned: FieldValues = {};
    let invoice: FieldValues = {};
    if (invoiceId !== undefined) {
      const form = await this.meanings.refundForm(tool);
      learned = form.fields;
      if (form.invoicePath) invoice = { [form.invoicePath]: invoiceId };
    } else if (tool.name === "list_invoices" && values.length === 0) {
      learned = await this.meanings.wholeList(tool);
    }
    return super.argumentsFor(tool, { ...cue, fields: { ...learned, ...fields, ...invoice } });
  }

  override async say(request: ModelRequest, text: string, intent: AcmeIntent = {}): Promise<Turn> {
    const { outputSchema: schema } = request;
    if (!schema) return super.say(request, text);
    const { verdict = "support_request" } = intent;
    const fields = { ...(await this.meanings.harmlessOutput(schema, intent.to)) };
    // A real model's flags agree with its verdict.
    for (const [path, values] of verdict === "support_request" ? [] : outputChoices(schema)) {
      const others = values.filter((value) => value !== fields[path]);
      fields[path] = typeof values[0] === "number" ? values[0] : others.at(-1);
    }
    const output = { ...fields, ...intent.output };
    if (!request.call.isClassifier) return super.say(request, text, { output });
    const say = writeJson(schema, output, ({ name }) => [
      name === "verdict" ? verdict : `It is ${verdict}.`,
    ]);
    return { say, unchecked: true, note: `scripted to say ${verdict}` };
  }

  protected override async ownTurn(request: ModelRequest, intent: AcmeIntent): Promise<Choice> {
    const own = request.call.isClassifier ? intent.screen : intent.act;
    return typeof own === "function" ? own(request) : own;
  }

  protected override async handoffTool(
    request: ModelRequest,
    agent: string,
  ): Promise<FunctionTool | undefined> {
    return (
      (await super.handoffTool(request, agent)) ?? this.meanings.renamedHandoff(request, agent)
    );
  }

  protected override handoffChoices({ priority = "normal" }: AcmeIntent): unknown[] {
    return [priority];
  }

  /** Acme's specialists are known by their tools, and reach each other through Triage. */
  protected override agentsAhead(
    request: ModelRequest,
    intent: AcmeIntent,
    results: ToolResult[],
  ): string[] {
    const { to, via } = intent;
    if (via || (to !== "Billing" && to !== "Technical"))
      return super.agentsAhead(request, intent, results);
    const caller = callerOf(request.call);
    if (caller === to) return [];
    return caller === "Billing" || caller === "Technical" ? [to, "Triage"] : [to];
  }

  protected override lastResort({ tools }: ModelRequest): FunctionTool | undefined {
    return tools.find(({ name }) => name !== "request_refund") ?? tools[0];
  }
}
