import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { MODEL, refusalOf } from "./fake-client.ts";

const BIN = fileURLToPath(new URL("../../bin/agents-workbook.js", import.meta.url));

function serve(...args) {
  const child = spawn(process.execPath, [BIN, "serve", ...args]);
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  const printed = async (pattern) => {
    while (!pattern.test(output)) await once(child.stdout, "data");
    return pattern.exec(output)[1];
  };
  return { child, ended, printed };
}

test("it serves the docs, obeys a fault, logs why, and keeps its port", async () => {
  const { child, ended, printed } = serve("--port", "0", "--fault", "indexing-fails");
  const baseURL = await printed(/OPENAI_BASE_URL=(\S+)\n/);
  const storeId = await printed(/DOCS_VECTOR_STORE_ID=(\S+)\n/);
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

  expect(await serve("--port", port).ended).toEqual({
    code: 2,
    output: expect.stringContaining(`Port ${port} is already in use.`),
  });

  child.kill("SIGINT");
  // Windows has no signals, and ends the process outright.
  expect((await ended).code).toBe(process.platform === "win32" ? null : 0);
});

test("an unknown fault lists the real ones", async () => {
  expect(await serve("--fault", "gremlins").ended).toEqual({
    code: 2,
    output: expect.stringContaining("provider-429"),
  });
});
