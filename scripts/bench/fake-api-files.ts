// What loading a recording or a script costs, at a usual size and at ten times that:
// npx tsx scripts/bench/fake-api-files.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Recorder } from "../../fixtures/openai/recording/recorder.ts";
import { createFakeOpenAI } from "../../fixtures/openai/testing/index.ts";

const TURNS_PER_CONVERSATION = 20;
const CASES = [
  ["recording", 200],
  ["recording", 2_000],
  ["script", 20_000],
  ["script", 200_000],
] as const;

const [kind, file] = process.argv.slice(2);
if (file) load(file);
else await measureAll();

/** In a process of its own, so that the peak memory is this file's. */
function load(path: string): void {
  const [cpu, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
  if (kind === "script") createFakeOpenAI({ script: path });
  else createFakeOpenAI().replay(path);
  const { user, system } = process.cpuUsage(cpu);
  const megabytes = (process.resourceUsage().maxRSS * 1024 - memory) / 1e6;
  console.log(`${((user + system) / 1e6).toFixed(2)} s of CPU, ${megabytes.toFixed(0)} MB`);
}

async function measureAll(): Promise<void> {
  const dir = mkdtempSync(join(tmpdir(), "workbook-bench-"));
  for (const [name, count] of CASES) {
    const path = join(dir, `${name}-${count}.yaml`);
    await (name === "script" ? writeScript : writeRecording)(path, count);
    const command = [...process.execArgv, fileURLToPath(import.meta.url), name, path];
    const cost = String(execFileSync(process.execPath, command)).trim();
    console.log(`A ${name} of ${count} (${(statSync(path).size / 1e6).toFixed(1)} MB): ${cost}`);
  }
  rmSync(dir, { recursive: true });
}

function writeScript(path: string, count: number): void {
  const cue = (n: number): string =>
    `  - when: Where is order ${n}?\n    turns:\n      - call: find_order\n        args: { id: ${n} }\n      - say: Order ${n} is on its way.\n`;
  writeFileSync(
    path,
    `version: 1\ncues:\n${Array.from({ length: count }, (_, n) => cue(n)).join("")}`,
  );
}

async function writeRecording(path: string, count: number): Promise<void> {
  const recorder = new Recorder(path, []);
  const json = (value: object): ArrayBuffer =>
    new TextEncoder().encode(JSON.stringify(value)).buffer;
  const message = {
    type: "message",
    role: "assistant",
    content: [{ type: "output_text", text: "Soon." }],
  };
  let input: object[] = [];
  for (let n = 0; n < count; n++) {
    if (n % TURNS_PER_CONVERSATION === 0) input = [];
    input.push({ role: "user", content: `Where is order ${n}?` });
    await recorder.add(
      {
        method: "POST",
        path: "responses",
        headers: [],
        body: json({ model: "any", instructions: "Help.", input }),
      },
      {
        status: 200,
        headers: [],
        body: json({ id: `resp_${n}`, status: "completed", output: [message] }),
      },
    );
    input.push(message);
  }
}
