import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { runCli, startCli } from "../support/cli.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { makeProject } from "../viewer/project.ts";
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

test("a script answers in place of Acme's model, and a wrong one is named", async () => {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  const script = join(dir, "cues.yaml");
  writeFileSync(script, "version: 1\ncues:\n  - when: Lisbon\n    turns: [{ say: TP456 }]\n");
  const { printed } = serve("--port", "0", "--script", script);
  const client = new OpenAI({ baseURL: await printed(/OPENAI_BASE_URL=(\S+)\n/), apiKey: "any" });
  const ask = (input) => client.responses.create({ model: MODEL, input });

  expect((await ask("To Lisbon")).output_text).toBe("TP456");
  await expect(ask("Show my invoices")).rejects.toThrow('Message: "Show my invoices"');
  expect(await printed(/^ +Nearest cue: (.*)\n/m)).toContain("Lisbon");

  writeFileSync(script, "version: 1\ncues: none\n");
  expect(await runCli(["serve", "--script", script])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cues.yaml:2: cues: expected a list"),
  });
});

test("chat and eval record from it, and replay once it is gone", async () => {
  const { child, result, printed } = serve("--port", "0");
  const OPENAI_BASE_URL = await printed(/OPENAI_BASE_URL=(\S+)\n/);
  const env = { OPENAI_BASE_URL, OPENAI_API_KEY: "sk-test-0123456789abcdef", OPENAI_MODEL: MODEL };
  const project = makeProject();
  const [chatFile, evalFile] = [project.state("chat.yaml"), project.state("eval.yaml")];
  const chat = ["chat", "--step", "7"];
  const evaluate = ["eval", "--repeat", "1"];
  const input = "Show me my invoices\nHow do I rotate an API key?";
  const chatted = await project.lab([...chat, "--live", "--record", chatFile], { input, env });
  const scored = await project.lab([...evaluate, "--live", "--record", evalFile], { env });
  child.kill();
  await result;

  const replayed = await project.lab([...chat, "--replay", chatFile], { input });
  expect([chatted.code, replayed.code]).toEqual([0, 0]);
  expect(replayed.stdout).toContain("api-keys.md");
  expect(await project.lab([...evaluate, "--replay", evalFile])).toMatchObject({
    code: 0,
    stdout: scored.stdout,
  });
  expect(await project.lab([...evaluate, "--replay", chatFile])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/differs from exchange \d+ of\s.*chat.yaml.*\n {2}\+ /s),
  });
});
