import OpenAI from "openai";
import { afterAll, expect, test, vi } from "vitest";
import { AcmeApi } from "../../fixtures/acme/acme-api.ts";
import { FakeStatusPage } from "../../fixtures/acme/fake-status-page.ts";
import { withStatusPage } from "../../fixtures/acme/with-status-page.ts";
import { MAX_BODY_BYTES } from "../../fixtures/openai/http/body.ts";
import { startServer } from "../../fixtures/openai/http/server.ts";
import { collect, MODEL } from "./fake-client.ts";

const api = new AcmeApi({ seed: 1 });
const statusPage = new FakeStatusPage(1);
const server = await startServer(withStatusPage(api, statusPage));
const client = new OpenAI({ baseURL: server.baseUrl, apiKey: "any", maxRetries: 0 });
const request = { model: MODEL, input: "hello" };
afterAll(() => server.close());

function post(path, body, headers?) {
  const usual = { authorization: "Bearer any", "content-type": "application/json" };
  const init = { method: "POST", body, headers: { ...usual, ...headers }, duplex: "half" };
  return fetch(server.origin + path, init);
}

test("the official client works, streaming and not", async () => {
  const plain = await client.responses.create(request);
  const events = await collect(client.responses.create({ ...request, stream: true }));

  expect(plain.output_text).not.toBe("");
  expect(events.map(({ delta }) => delta ?? "").join("")).toBe(plain.output_text);
});

const tooLarge = " ".repeat(MAX_BODY_BYTES * 2);

// biome-ignore format: a table
test.each([
  ["malformed JSON", ["/v1/responses", "{"], 400, "failed to parse JSON"],
  ["JSON that is no object", ["/v1/responses", "[]"], 400, "expected an object, but got an array"],
  ["deep nesting", ["/v1/responses", `{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}`], 400, "nesting exceeds"],
  ["too many values", ["/v1/responses", JSON.stringify({ input: Array(200_000).fill(1) })], 413, "200000 JSON values"],
  ["a wrong content type", ["/v1/responses", "{}", { "content-type": "text/plain" }], 400, "Unsupported content type: 'text/plain'"],
  ["an upload that is no form", ["/v1/files", "{}"], 400, "'multipart/form-data'"],
  ["no key", ["/v1/responses", "{}", { authorization: "" }], 401, "Missing bearer"],
  ["another route", ["/v1/images/generations", "{}"], 404, "does not serve this route"],
  ["a path without /v1", ["/responses", "{}"], 404, "Invalid URL (POST /responses)"],
  ["a body declared too large", ["/v1/responses", tooLarge], 413, "limit of 16 MB"],
  ["a body that grows too large", ["/v1/responses", new Blob([tooLarge]).stream()], 413, "limit of 16 MB"],
])("refuses %s", async (_name, args, status, words) => {
  const response = await post(...args);

  expect(response.status).toBe(status);
  expect((await response.json()).error).toMatchObject({
    type: "invalid_request_error",
    message: expect.stringContaining(words),
  });
});

test("a client that hangs up ends its held call", async () => {
  const controller = new AbortController();
  api.beforeReply = () => new Promise(() => controller.abort());
  await expect(client.responses.create(request, { signal: controller.signal })).rejects.toThrow();
  api.beforeReply = undefined;

  await vi.waitFor(() => expect(api.calls.at(-1).outcome).toBe("aborted"), { timeout: 10_000 });
});

test("trace exports are accepted and recorded", async () => {
  const response = await post("/v1/traces/ingest", '{"data":[{"object":"trace"}]}');

  expect(response.status).toBe(204);
  expect(api.traceExports).toMatchObject([{ apiKey: "any", data: [{ object: "trace" }] }]);
  expect(api.requests.at(-1).url).toBe(`${server.baseUrl}/traces/ingest`);
});

test("the status page needs no key", async () => {
  const page = await (await fetch(`${server.origin}/api/webhooks.json`)).json();

  expect(page).toMatchObject({ service: "webhooks", status: statusPage.statuses.webhooks });
});
