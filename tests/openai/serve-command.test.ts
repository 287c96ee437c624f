import { once } from "node:events";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { runCli, startCli } from "../support/cli.ts";
import { MODEL, refusalOf } from "./fake-client.ts";

function serve(...args) {
  const { child, output, result } = startCli(["serve", ...args]);
  onTestFinished(() => void child.kill());
  const printed = async (pattern) => {
    while (!pattern.test(output.stdout)) await once(child.stdout, "data");
    return pattern.exec(output.stdout)[1];
  };
  return { child, result, printed };
}

test("it serves the docs, obeys a fault, logs why, and keeps its port", async () => {
  const { child, result, printed } = serve("--port", "0", "--fault", "indexing-fails");
  const baseURL = await printed(/OPENAI_BASE_URL=(\S+)\n/);
  const storeId = await printed(/DOCS_VECTOR_STORE_ID=(\S+)\n/);
  expect(await printed(/OPENAI_AGENTS_DISABLE_TRACING=(\S+)\n/)).toBe("1");
  const client = new OpenAI({ baseURL, apiKey: "any" });
  const { port } = new URL(baseURL);

  const docs = await client.vectorStores.files.list(storeId);
  const file_ids = docs.data.map(({ id }) => id);
  const copy = await client.vectorStores.create({ file_ids });
  expect((await client.vectorStores.retrieve(storeId)).file_counts.failed).toBe(0);
  expect((await client.vectorStores.retrieve(copy.id)).file_counts.failed).toBe(1);

  await client.responses.create({ model: MODEL, input: "hello" });
  await refusalOf(client.responses.create({ model: MODEL, "one\n\u001b[2Jline": 1 }));
  expect(await printed(/^200 POST \/v1\/responses(.*)\n/m)).toMatch(/\w/);
  expect(await printed(/^400 POST \S+ +(.*)\n/m)).toBe("Unknown parameter: 'one line'.");

  expect(await runCli(["serve", "--port", port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Port ${port} is already in use.`),
  });

  child.kill("SIGINT");
  // Windows has no signals, and ends the process outright.
  expect((await result).code).toBe(process.platform === "win32" ? null : 0);
});

test("an unknown fault lists the real ones", async () => {
  expect(await runCli(["serve", "--fault", "gremlins"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("provider-429"),
  });
});
