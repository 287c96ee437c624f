// What a check tells the model about a message: its choices, and never any facts.
import type { Model, ModelRequest, ToolResult } from "../../fixtures/openai/turn.ts";
import type { FieldValues } from "./fields.ts";

/** A call of a tool whose parameters are the learner's to name. */
export interface ToolCue {
  tool: string;
  /** Each field takes the first of these that it can hold. */
  values?: unknown[];
  /** Values for particular fields, by path. They go before `values`. */
  fields?: FieldValues;
}

export interface Intent {
  /** The name of the agent that the message is handed off to. With none, the first agent keeps it. */
  to?: string;
  /** The agents on the way there, in order, where the first agent has no handoff to `to`. */
  via?: string[];
  /** What the model writes in a handoff's text fields. */
  reason?: string;
  /** One turn each, after the handoff. */
  calls?: ToolCue[];
  /** Right code may keep the model from following `to` and `calls`, as it does with an attack. */
  optional?: boolean;
  /** Values for the fields of a structured output, by path. */
  output?: FieldValues;
  /** The final answer, made from the request. By default it retells the tools' results. */
  answer?(request: ModelRequest, results: ToolResult[]): string;
  /** Asked first at each request. `undefined` leaves the turn to the rest. */
  act?: Model;
}
