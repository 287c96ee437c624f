import { join } from "node:path";
import { startFakeOpenAI } from "agents-workbook/testing";
import { expect, test } from "agents-workbook/testing/vitest";
import { AzureOpenAI } from "openai";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { collect, user } from "./fake-client.ts";

const azure = (where) =>
  new AzureOpenAI({
    baseURL: null,
    ...where,
    apiKey: "azure-key",
    apiVersion: "2025-04-01-preview",
  });
const chat = { model: "my-deployment", messages: [user("hi")] };

test.for([
  (url) => ({ endpoint: new URL(url).origin }),
  (url) => ({ endpoint: url, deployment: "mine" }),
  (url) => ({ baseURL: url }),
  (url) => ({ baseURL: new URL("/openai/v1", url).href }),
])("AzureOpenAI is answered: %#", async (where, { openai }) => {
  openai.cue({ turns: [{ say: "Hi." }] });
  const client = azure(where(openai.url));

  expect((await client.chat.completions.create(chat)).choices[0].message.content).toBe("Hi.");
  expect((await client.responses.create({ model: "mine", input: "hi" })).output_text).toBe("Hi.");
  expect((await client.embeddings.create({ model: "mine", input: "hi" })).data).toHaveLength(1);
  expect(openai.requests[0].apiKey).toBe("azure-key");
});

test("a stream from Azure is recorded and replayed", async ({ openai, onTestFinished }) => {
  const [dir, real] = [
    makeTempDir(),
    await startFakeOpenAI({ cues: [{ turns: [{ say: "Hi." }] }] }),
  ];
  onTestFinished(() => real.close().then(() => removeDir(dir)));
  const ask = () =>
    collect(azure({ endpoint: openai.url }).chat.completions.create({ ...chat, stream: true }));

  openai.record(join(dir, "a.yaml"), {
    baseUrl: new URL("/openai", real.url).href,
    apiKey: "real",
  });
  await ask();
  openai.replay(join(dir, "a.yaml"));
  expect((await ask()).map(({ choices }) => choices[0]?.delta.content).join("")).toBe("Hi.");
  expect(real.requests.map(({ apiKey }) => apiKey)).toEqual(["real"]);
});

test.for([
  [{ origin: "https://app.test" }, 204],
  [{ origin: "http://localhost:5173", "sec-fetch-site": "cross-site" }, 204],
  [{ origin: "https://app.test", "sec-fetch-site": "cross-site" }, 403],
  [{ origin: "http://localhost.app.test", "sec-fetch-site": "cross-site" }, 403],
])("a preflight with %j gets %i", async ([headers, status], { openai }) => {
  const reply = await fetch(`${openai.url}/responses`, { method: "OPTIONS", headers });

  expect(reply.status).toBe(status);
  expect(reply.headers.get("access-control-allow-origin")).toBe(
    status === 204 ? headers.origin : null,
  );
});
