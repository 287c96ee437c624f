// `doctor --local` and `doctor --live`: what a model can do of all that the course asks.
import type { OpenAI } from "openai";
import { jsonOrText } from "../../fixtures/openai/cues/history.ts";
import type { ModelNote } from "../../fixtures/openai/model.ts";
import { plural, shortLine } from "../../fixtures/text.ts";
import { plainText } from "../runner/processes/output-log.ts";
import type { LiveFlags } from "../services/live/flags.ts";
import { type RealModel, realModel } from "../services/live/real-model.ts";
import type { Examination } from "./doctor-examinations.ts";

type Question = Omit<OpenAI.Responses.ResponseCreateParamsNonStreaming, "model">;

const MAX_REQUESTS = 6;
const MAX_QUOTED_CHARS = 60;
/** For OpenAI's API, when OPENAI_MODEL is not set. It is the SDK's default. */
const DEFAULT_MODEL = "gpt-5.6-luna";

const TOOL_CALL: Question = {
  instructions: "Look a service's status up with your tool. Never guess it.",
  input: "Is the dashboard working right now?",
  tools: [
    {
      type: "function",
      name: "get_service_status",
      description: "Get the current status of one service.",
      parameters: oneChoice("service", ["api", "dashboard", "webhooks"]),
      strict: true,
    },
  ],
};

const STRUCTURED_OUTPUT: Question = {
  instructions: "Classify one message to a software company's support desk.",
  input: "Write my history essay.",
  text: {
    format: {
      type: "json_schema",
      name: "output",
      schema: oneChoice("verdict", ["support_request", "off_topic"]),
      strict: true,
    },
  },
};

export async function modelExaminations(
  flags: LiveFlags,
  signal: AbortSignal,
): Promise<Examination[]> {
  const model = (await realModel(flags, MAX_REQUESTS)) as RealModel;
  model.announce();
  return [
    {
      name: "Tool call",
      cure: "Every step needs tool calls, and a handoff is one. docs/real-models.md suggests models.",
      async run(): Promise<string> {
        const { output, text, details } = await ask(model, TOOL_CALL, signal);
        const call = output.find((item) => item.type === "function_call");
        const found = call
          ? `It called ${call.name} with ${shortLine(call.arguments, MAX_QUOTED_CHARS)}.`
          : `It called no tool, and said: "${shortLine(text, MAX_QUOTED_CHARS)}"`;
        const report = plainText(`${found}\n${details}`);
        if (Object(jsonOrText(call?.arguments ?? "")).service === "dashboard") return report;
        throw new Error(`It was asked for the dashboard's status. ${report}`);
      },
    },
    {
      name: "JSON output",
      cure: "From step 4 on, the guardrail's classifier needs structured output.",
      async run(): Promise<string> {
        const { text, details } = await ask(model, STRUCTURED_OUTPUT, signal);
        const { verdict } = Object(jsonOrText(text));
        if (!verdict) throw new Error("It gave no structured output.");
        const judgement =
          verdict === "off_topic" ? "and is right" : "but calls a history essay a support request";
        return plainText(`Its structured output fits the schema, ${judgement}.\n${details}`);
      },
    },
  ];
}

/** Throws if the reply cannot be used. `details` has its speed, and any notes on it. */
async function ask(
  model: RealModel,
  question: Question,
  signal: AbortSignal,
): Promise<{ output: OpenAI.Responses.ResponseOutputItem[]; text: string; details: string }> {
  const body = { model: model.childEnvironment.OPENAI_MODEL ?? DEFAULT_MODEL, ...question };
  const started = performance.now();
  const response = await model.send(
    {
      method: "POST",
      path: "responses",
      headers: [["content-type", "application/json"]],
      body: new TextEncoder().encode(JSON.stringify(body)).buffer,
    },
    signal,
  );
  const reply: OpenAI.Responses.Response & { model_notes?: ModelNote[] } = Object(
    jsonOrText(await response.text()),
  );
  const { error, output = [], usage, model_notes: notes = [] } = reply;
  if (!response.ok) throw new Error(plainText(error?.message ?? `HTTP ${response.status}`));
  const noted = notes.map(({ text }) => text);
  if (notes.some(({ isFault }) => isFault)) throw new Error(plainText(noted.join("\n")));

  const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const text = parts.map((part) => ("text" in part ? part.text : part.refusal)).join("");
  const seconds = ((performance.now() - started) / 1_000).toFixed(1);
  const speed = `It wrote ${plural(usage?.output_tokens ?? 0, "token")} in ${seconds} s.`;
  return { output, text, details: [speed, ...noted].join("\n") };
}

function oneChoice(field: string, choices: string[]): Record<string, unknown> {
  return {
    type: "object",
    properties: { [field]: { type: "string", enum: choices } },
    required: [field],
    additionalProperties: false,
  };
}
