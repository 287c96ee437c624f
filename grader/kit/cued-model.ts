import type { FunctionTool } from "../../fixtures/openai/model.ts";
import type { Choice, ModelRequest, ToolResult, Turn } from "../../fixtures/openai/turn.ts";
import { CueLog, type MissedCue } from "./cue-log.ts";
import { isFreeText, writeJson } from "./fields.ts";
import { handoffOffered, hasReached } from "./handoffs.ts";
import type { Intent, ToolCue } from "./intent.ts";
import { findMessage, retell } from "./reading.ts";
import type { World } from "./world.ts";

const USUAL_REASON = "The customer's message is for this specialist.";
const USUAL_NUMBER = 5;
/** Stands for empty text while a schema is filled, which would pad it to the least length. */
const NOTHING = "\u2400";

/**
 * The model behind a check. It does what the check says a message means, with whatever schemas the
 * learner chose, and it knows only what each request holds.
 *
 * @example
 * world.model.cue(question, { to: "Fines", calls: [{ tool: "find_fine", values: [loanId] }] });
 */
export class CuedModel {
  /** The agents that it has handed off to, oldest first. */
  readonly handoffs: string[] = [];
  protected readonly log = new CueLog();
  readonly #targets = new WeakMap<object, string>();

  constructor(private readonly world: Pick<World, "api" | "traces">) {}

  /** Says what a message means, until it is cued again. */
  cue(text: string, intent: Intent): void {
    this.log.add(text, intent);
  }

  /** The cues that the code under test has kept the model from following. */
  missedCues(): MissedCue[] {
    return this.log.missed(this.world);
  }

  /** The turn for any request. A message that was never cued is an ordinary one that needs no tool. */
  async respond(request: ModelRequest): Promise<Choice> {
    const { found, results } = findMessage(request, this.log.current);
    const intent = found?.intent ?? {};
    const turn =
      (await this.ownTurn({ ...request, results }, intent)) ??
      (request.toolChoice === "none" ? undefined : await this.#act(request, intent, results));
    found?.steps.push({ call: request.call, handedOffTo: turn && this.#targets.get(turn) });
    return turn ?? this.say(request, (intent.answer ?? retell)(request, results), intent);
  }

  /** A call that fits the learner's schema, if the request offers the tool. */
  async call(request: ModelRequest, cue: ToolCue): Promise<Turn | undefined> {
    const tool = request.tools.find(({ name }) => name === cue.tool);
    return tool && { call: tool.name, args: await this.argumentsFor(tool, cue), unchecked: true };
  }

  async argumentsFor(tool: FunctionTool, { values = [], fields = {} }: ToolCue): Promise<string> {
    return writeJson(tool.parameters, fields, [...values, null, USUAL_NUMBER]);
  }

  /** A handoff to an agent, if the request offers one. */
  async handOff(
    request: ModelRequest,
    agent: string,
    intent: Intent = {},
  ): Promise<Turn | undefined> {
    const tool = await this.handoffTool(request, agent);
    if (!tool) return undefined;
    const { reason = USUAL_REASON } = intent;
    const json = writeJson(tool.parameters, {}, (field) =>
      isFreeText(field) ? [reason || NOTHING] : this.handoffChoices(intent),
    );
    const args = json.replace(new RegExp(`"${NOTHING}[^"]*"`, "g"), '""');
    const turn = {
      call: tool.name,
      args,
      unchecked: true,
      note: `scripted to hand off to ${agent}`,
    };
    this.handoffs.push(agent);
    this.#targets.set(turn, agent);
    return turn;
  }

  /** An answer, which goes in every text field where the request asks for structured output. */
  async say(request: ModelRequest, text: string, { output = {} }: Intent = {}): Promise<Turn> {
    const { outputSchema: schema } = request;
    return { say: schema ? writeJson(schema, output, [text]) : text, unchecked: true };
  }

  /** The turn that the check itself chooses, if any. */
  protected async ownTurn(request: ModelRequest, { act }: Intent): Promise<Choice> {
    return act?.(request);
  }

  protected async handoffTool(
    request: ModelRequest,
    agent: string,
  ): Promise<FunctionTool | undefined> {
    return handoffOffered(request, agent);
  }

  /** Values for a handoff's fields that are not free text. */
  protected handoffChoices(_intent: Intent): unknown[] {
    return [];
  }

  /** The agents that the model would hand off to now, best first. */
  protected agentsAhead(
    _request: ModelRequest,
    { to, via = [] }: Intent,
    results: ToolResult[],
  ): string[] {
    const route = to ? [...via, to] : [];
    return route.slice(route.findLastIndex((agent) => hasReached(results, agent)) + 1).reverse();
  }

  /** The tool to call when `tool_choice` leaves the model no way to answer. */
  protected lastResort({ tools }: ModelRequest): FunctionTool | undefined {
    return tools[0];
  }

  async #act(
    request: ModelRequest,
    intent: Intent,
    results: ToolResult[],
  ): Promise<Turn | undefined> {
    for (const agent of this.agentsAhead(request, intent, results)) {
      const handoff = await this.handOff(request, agent, intent);
      if (handoff) return handoff;
    }
    const { calls = [] } = intent;
    const offered = calls.filter(({ tool }) => request.tools.some(({ name }) => name === tool));
    const next =
      offered[results.filter(({ name }) => offered.some(({ tool }) => tool === name)).length];
    return next ? this.call(request, next) : this.#forcedCall(request);
  }

  async #forcedCall(request: ModelRequest): Promise<Turn | undefined> {
    const { toolChoice, message } = request;
    if (toolChoice === "auto") return undefined;
    const tool = typeof toolChoice === "object" ? toolChoice.name : this.lastResort(request)?.name;
    return tool ? this.call(request, { tool, values: [message] }) : undefined;
  }
}
