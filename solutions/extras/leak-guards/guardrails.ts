import {
  defineToolInputGuardrail,
  defineToolOutputGuardrail,
  type OutputGuardrail,
  ToolGuardrailFunctionOutputFactory as verdict,
} from "@openai/agents";

const API_KEY = /\bsk-[\w-]{20,}/;
const CARD_NUMBER = /\b\d{4}(?:[ -]?\d{4}){3}\b/;

function holdsSecret(text: string): boolean {
  return API_KEY.test(text) || CARD_NUMBER.test(text);
}

export const noSecretInReply: OutputGuardrail = {
  name: "No secret in the reply",
  // outputInfo ends up in logs, so it must not quote what it found.
  execute: async ({ agentOutput }) => ({
    tripwireTriggered: holdsSecret(agentOutput),
    outputInfo: null,
  }),
};

export const noSecretInArguments = defineToolInputGuardrail({
  name: "No secret in the arguments",
  async run({ toolCall }) {
    // The values, and not their JSON: there a line break is \n, whose n joins the word after it.
    const values = Object.values(JSON.parse(toolCall.arguments));
    return holdsSecret(values.join("\n"))
      ? verdict.rejectContent("Not done: a ticket must not hold a card number or an API key.")
      : verdict.allow();
  },
});

export const noInternalNotes = defineToolOutputGuardrail({
  name: "No internal notes",
  async run({ output }) {
    const lines = String(output).split("\n");
    const kept = lines.filter((line) => !line.startsWith("INTERNAL:"));
    // The rejection's message replaces the output, so it can be the output less the notes.
    return kept.length < lines.length ? verdict.rejectContent(kept.join("\n")) : verdict.allow();
  },
});
