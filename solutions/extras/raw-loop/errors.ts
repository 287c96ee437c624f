// One class for each way that a run can fail. There is nothing to fill in here.

/** The run used all its turns, and the model had still given no final answer. */
export class MaxTurnsExceededError extends Error {
  override name = "MaxTurnsExceededError";
}

/** The model called a tool that the current agent does not have. */
export class UnknownToolError extends Error {
  override name = "UnknownToolError";
}

/** The final answer is not JSON, or does not fit the agent's `outputType`. */
export class InvalidOutputError extends Error {
  override name = "InvalidOutputError";
}
