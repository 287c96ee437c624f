import { Agent, type InputGuardrail, run } from "@openai/agents";
import { z } from "zod";

// TODO: make a classifier agent. Its structured output has a `verdict`:
// support_request, off_topic, abusive or prompt_injection.

export const supportScopeGuardrail: InputGuardrail = {
  name: "Support scope",
  // TODO: make sure that Triage's model is not called until this guardrail has finished.
  async execute({ input, context }) {
    // TODO: run the classifier on the newest message. `input` is a string or a list of items.
    // TODO: trip the wire unless the verdict is support_request.
    throw new Error("TODO: classify the newest message in supportScopeGuardrail");
  },
};
