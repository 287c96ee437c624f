import { randomUUID } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { findKey, withoutKeys } from "../../grader/project/keys.ts";
import { runCli } from "../support/cli.ts";
import { read, scratchDir, write } from "./project.ts";

// In pieces, so that no scanner takes this file for a leak.
const RANDOM = "Tq7Lm2Zr9Kd4Wb8Nc3Vh6Js1Pf5Gy0Ae";
const KEY = ["sk", "proj", RANDOM].join("-");
const PEM = `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${RANDOM}\n`;

test.each([
  ["prod.env", `DEBUG=1\r\nOPENAI_API_KEY=${KEY}\r\n`, 2],
  ["env.txt", "export OPENAI_API_KEY='sk-mine'", 1],
  ["notes.md", `Ran it with ${KEY}.`, 1],
  ["client.ts", `\nnew OpenAI({ apiKey: "${KEY}" });`, 2],
  ["azure.json", `{ "apiKey": "${RANDOM}" }`, 1],
  ["compose.yaml", `env:\n  DB_PASSWORD: ${RANDOM}`, 2],
  ["env.txt", `AZURE_OPENAI_KEY=${RANDOM}`, 1],
  ["azure.ts", `const azureKey = "${RANDOM}";`, 1],
  ["compose.yaml", `environment:\n  - MISTRAL_API_KEY=${RANDOM}`, 2],
  ["try.sh", `curl -H "api-key: ${RANDOM}" $URL`, 1],
  ["db.ts", `connect("postgres://ada:${RANDOM}@db.acme.dev/desk")`, 1],
  ["key", PEM, 1],
  ["account.json", JSON.stringify({ private_key: PEM }), 1],
  ["log.json", JSON.stringify(`Key:\n${KEY}`), 1],
  ["powershell.txt", Buffer.from(`\uFEFFOPENAI_API_KEY=${KEY}`, "utf16le"), 1],
])("a key is found in %s", (path, content, line) => {
  expect(findKey(path, Buffer.from(content))).toMatchObject({ line });
});

test.each([
  [
    "sample.env",
    "OPENAI_API_KEY=\nOTHER_API_KEY=sk-...\nTOKEN=<your token>\nSECRET=$SECRET\nMAX_TOKENS=100000",
  ],
  ["client.ts", "const apiKey = process.env.OPENAI_API_KEY;\ntoken = header.slice(7)"],
  ["refund.ts", `const idempotencyKey = "${RANDOM}";`],
  [
    "notes.md",
    "The task-runner-for-the-support-desk uses postgres://postgres:secret@localhost/desk.",
  ],
])("none is found in %s", (path, text) => {
  expect(findKey(path, Buffer.from(text))).toBeUndefined();
});

test.each(["steps", "solutions", "tests/corpus/whole"])("none is found in %s/", (dir) => {
  expect(withoutKeys(readFiles(PACKAGE_ROOT, dir)).found).toEqual(new Map());
});

test("submit lists what it packs, names the files with a key, and warns of unsaved text", async () => {
  const cwd = scratchDir();
  const step = "steps/01-one-agent";
  cpSync(join(PACKAGE_ROOT, "solutions/01-one-agent"), join(cwd, step), { recursive: true });
  write(cwd, "steps/prod.env", `OPENAI_API_KEY=${KEY}`);
  write(cwd, `${step}/settings.ts`, `export const key = "${KEY}";`);
  write(
    cwd,
    `${step}/hello-agent.ts`,
    `import "./settings";\n${read(cwd, `${step}/hello-agent.ts`)}`,
  );
  const drafts = {
    "hello-agent.ts": "newer",
    "status-tool.ts": read(cwd, `${step}/status-tool.ts`),
  };
  for (const [name, text] of Object.entries(drafts)) {
    const draft = {
      version: 1,
      id: randomUUID(),
      path: `01-one-agent/${name}`,
      text,
      base: "",
      at: 0,
    };
    write(cwd, `.workbook/drafts/${draft.id}.json`, JSON.stringify(draft));
  }

  const { code, stdout } = await runCli(["submit"], { cwd });
  const said = stdout.replace(/\s+/g, " ");
  expect(code).toBe(0);
  expect(said).toContain(`KB. ${step}/hello-agent.ts ${step}/status-tool.ts Started`);
  expect(said).toContain("steps/prod.env: line 1 holds an API key.");
  expect(said).toContain("settings.ts: line 1 holds an API key. Step 1 needs this file");
  expect(said).toContain(`not in the zip ${step}/hello-agent.ts Open`);
  expect(said).not.toContain(RANDOM);
  expect(read(cwd, "submission.zip")).not.toMatch(/prod\.env|settings\.ts/);
});
