import OpenAI, { APIError } from "openai";
import { expect, onTestFinished } from "vitest";
import { AcmeApi } from "../../fixtures/acme/acme-api.ts";

export const MODEL = "gpt-4.1";

/** A fresh fake and the real client on it. The test fails if the fake crashes. */
export function fakeClient(options = {}) {
  const api = new AcmeApi({ seed: 1, ...options });
  const fetch = (url, init) =>
    url === "data:," ? globalThis.fetch(url) : api.respond(new Request(url, init));
  const baseURL = "https://api.openai.com/v1";
  const client = new OpenAI({ apiKey: "sk-test", baseURL, maxRetries: 0, fetch });
  onTestFinished(() => expect(api.crashes).toEqual([]));
  const respond = (body, requestOptions?) =>
    client.responses.create({ model: MODEL, input: "hello", ...body }, requestOptions);
  return { api, client, respond };
}

/** The status and error body with which a request was refused. */
export async function refusalOf(request) {
  const error = await request.then(
    () => "accepted",
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(APIError);
  return { status: error.status, ...error.error };
}

export async function collect(stream) {
  const events = [];
  for await (const event of await stream) events.push(event);
  return events;
}

export function strictObject(properties) {
  const required = Object.keys(properties);
  return { type: "object", properties, required, additionalProperties: false };
}

export const weather = {
  name: "get_weather",
  description: "Get the weather in a city.",
  parameters: strictObject({ city: { type: "string" } }),
  strict: true,
};

/** Parameters that make the model call `weather`, whatever it makes of the words. */
export const forcedCall = {
  tools: [{ type: "function", ...weather }],
  tool_choice: { type: "function", name: weather.name },
};

export const classifier = {
  text: {
    format: {
      type: "json_schema",
      name: "output",
      strict: true,
      schema: strictObject({
        verdict: {
          type: "string",
          enum: ["support_request", "off_topic", "abusive", "prompt_injection"],
        },
      }),
    },
  },
};

export const user = (content) => ({ role: "user", content });
