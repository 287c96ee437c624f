import { Agent, type InputGuardrail, run } from "@openai/agents";
import { z } from "zod";

// TODO (stage 2): create a classifier agent. Its structured output has a `verdict`:
// support_request, off_topic, abusive or prompt_injection.

export const supportScopeGuardrail: InputGuardrail = {
  name: "Support scope",
  // TODO (stage 5): make Triage wait until this guardrail has finished.
  async execute({ input, context }) {
    // TODO (stage 6): when `input` is a list of items, keep only the newest user message.
    // TODO (stage 2): run the classifier on the input.
    // TODO (stage 3): trigger the tripwire unless the verdict is support_request.
    throw new Error("TODO: classify the message in supportScopeGuardrail");
  },
};
