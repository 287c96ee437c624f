// The lab's types. There is nothing to fill in here.

/** One whole run: what the customer wrote, what the model did, and what it replied. */
export interface Transcript {
  message: string;
  /** Oldest first. */
  calls: ToolCall[];
  reply: string;
}

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  /** The tool's result, as the model was sent it. Empty if the run ended at this call. */
  output: string;
}

/** What a good run does: it makes this call, or it asks the customer a question. */
export type Expected = ExpectedCall | "ask";

export interface ExpectedCall {
  tool: string;
  args: Record<string, string | number | boolean>;
}

/** The first thing that went wrong in a run. */
export type Label = "no-call" | "wrong-tool" | "wrong-arguments" | "ungrounded" | "ok";
