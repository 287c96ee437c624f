import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { readProductDocs } from "../../fixtures/acme/product-docs.ts";
import { realModel } from "../../grader/services/live/real-model.ts";
import { uploadDocs } from "../../grader/services/live/upload-docs.ts";
import { fakeClient } from "../openai/fake-client.ts";

const NEVER = new AbortController().signal;

async function leftIn(client) {
  return [...(await client.files.list()).data, ...(await client.vectorStores.list()).data];
}

test("model calls name the shell's project and organization", async () => {
  const server = createServer((request, response) =>
    response.end(JSON.stringify({ ...request.headers, data: [] })),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  vi.stubEnv("OPENAI_BASE_URL", `http://127.0.0.1:${server.address().port}/v1`);
  vi.stubEnv("OPENAI_API_KEY", "sk-test");
  vi.stubEnv("OPENAI_PROJECT_ID", "proj_1");
  vi.stubEnv("OPENAI_ORG_ID", "org-1");

  const request = { method: "POST", path: "responses", headers: [], body: null };
  const { body } = await (await realModel({ live: true }, 1)).send(request, NEVER);

  expect(await new Response(body).json()).toMatchObject({
    "openai-project": "proj_1",
    "openai-organization": "org-1",
  });
});

test("a failed upload leaves no file or store", async () => {
  const { api, client } = fakeClient();
  api.faults.add("indexing-fails");

  await expect(uploadDocs(client, readProductDocs(), NEVER)).rejects.toThrow(/were indexed/);
  expect(await leftIn(client)).toEqual([]);
});

test("indexing that never ends is given up, and leaves nothing", async () => {
  const { client } = fakeClient();
  const deadline = new AbortController();
  vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(deadline.signal);
  client.vectorStores.fileBatches.poll = async (_store, _batch, { signal }) => {
    deadline.abort();
    signal.throwIfAborted();
  };

  await expect(uploadDocs(client, readProductDocs(), NEVER)).rejects.toThrow(/within 120 s/);
  expect(await leftIn(client)).toEqual([]);
});
