// Every test here points OPENAI_BASE_URL at a fake of its own, on loopback.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { AcmeApi } from "../../fixtures/acme/acme-api.ts";
import { startServer } from "../../fixtures/openai/http/server.ts";
import { readFiles } from "../../grader/files.ts";
import { makeProject, unwrapped } from "./project.ts";

const KEY = "sk-test-0123456789-not-a-real-key";
const SCRIPT = "01-one-agent/hello-agent.ts";

async function setUp({ onTestFinished }, edits = {}) {
  const api = new AcmeApi({ seed: 7 });
  const server = await startServer(api);
  onTestFinished(() => server.close());
  const project = makeProject(edits);
  const live = (args, { input = "", env = {} } = {}) =>
    project.lab([...args, "--live"], {
      input,
      env: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: server.baseUrl, ...env },
    });
  return { api, server, project, live };
}

describe.concurrent("--live", () => {
  test("warns first, uses the shell's key and model, and keeps the key to itself", async (context) => {
    const { api, project, live } = await setUp(context, {
      [SCRIPT]: [["const result", "console.log(process.env);\nconst result"]],
    });
    const { code, stdout, stderr } = await live(["run", "1"], {
      env: { OPENAI_MODEL: "my-model" },
    });
    expect(code).toBe(0);
    expect(stderr).toMatch(/^Live: a server on this machine/);
    expect(api.calls.map(({ apiKey, body }) => [apiKey, body.model])).toEqual(
      Array(2).fill([KEY, "my-model"]),
    );
    expect(api.traceExports).toEqual([]);
    const trace = (await project.lab(["trace", "1-run"])).stdout;
    expect(trace).toMatch(/response call 1 +\d+ tokens in.*calls +get_service_status/s);
    expect([stdout, stderr, ...readFiles(project.state()).values()].join()).not.toContain(KEY);
  });

  test.for(["responses", "chat_completions"])("traces a stream over %s", async (name, context) => {
    const { project, live } = await setUp(context, {
      [SCRIPT]: [
        ["{ Agent, run }", "{ Agent, run, setOpenAIAPI }"],
        ["const result", `setOpenAIAPI("${name}");\nconst result`],
        ['right now?");', 'right now?", { stream: true });\nawait result.completed;'],
      ],
    });
    expect((await live(["run", "1"], { env: { OPENAI_MODEL: "gpt-4.1" } })).code).toBe(0);
    const { calls } = JSON.parse(readFileSync(project.state("traces", "1-run.json"), "utf8"));
    expect(calls).toMatchObject([
      { spanId: expect.any(String), toolCalls: [{ name: "get_service_status" }] },
      { text: expect.stringContaining("dashboard"), usage: { inputTokens: expect.any(Number) } },
    ]);
  });

  test("an error from the API is no failed case", async (context) => {
    const { api, live } = await setUp(context, {
      "cases.json": JSON.stringify({
        version: 1,
        cases: [{ id: "a", text: "Show me my invoices", expected: "Billing" }],
      }),
      "07-docs-search": null,
      "08-failure-drills": null,
    });
    let failures = 1;
    api.cue({ turns: () => (failures-- > 0 ? { error: 400 } : undefined) });
    const { code, stdout } = await live(["eval", "--cases", "steps/cases.json"]);
    expect(stdout).toMatch(/2\/2 .*1 run not counted. HTTP 400/s);
    expect(code).toBe(0);
  });

  test("stops at the cap", async (context) => {
    const { api, live } = await setUp(context);
    const { code, stdout } = await live(["eval", "--repeat", "1", "--max-requests", "4"]);
    expect(code).toBe(1);
    expect(stdout).toContain("Stopped at the cap of 4 live requests");
    expect(api.calls).toHaveLength(4);
  });

  test("exports traces when asked, to the same API", async (context) => {
    const { api, live } = await setUp(context);
    await live(["chat", "--step", "5", "--export-traces"], { input: "Show me my invoices" });
    expect(api.traceExports.flatMap(({ data }) => data)).toContainEqual(
      expect.objectContaining({ object: "trace", workflow_name: "Support message" }),
    );
  });

  test("uploads the docs once, and again when their store is gone", async (context) => {
    const { api, server, live } = await setUp(context);
    const storesMade = () =>
      api.requests.filter(({ method, url }) => method === "POST" && url.endsWith("/vector_stores"));
    const first = await live(["chat"]);
    const second = await live(["chat"], { input: "How do I rotate an API key?" });
    expect(unwrapped(second.stdout)).toContain("api-keys.md");
    expect(storesMade()).toHaveLength(1);

    await fetch(`${server.baseUrl}/vector_stores/${/vs_\w+/.exec(first.stderr)[0]}`, {
      method: "DELETE",
      headers: { authorization: `Bearer ${KEY}` },
    });
    await live(["chat"]);
    expect(storesMade()).toHaveLength(2);
  });

  test("a refused key stops the eval, and is not scored as a misroute", async (context) => {
    const { api, live } = await setUp(context);
    api.faults.add("wrong-key");
    const { code, stdout } = await live(["eval"]);
    expect(code).toBe(1);
    expect(unwrapped(stdout)).toContain("Incorrect API key provided");
    expect(stdout).not.toContain("Pass rate");
    expect(api.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
  });

  test("needs a key", async (context) => {
    const { live } = await setUp(context);
    const { code, stderr } = await live(["run"], { env: { OPENAI_API_KEY: "" } });
    expect(code).toBe(2);
    expect(stderr).toContain("needs OPENAI_API_KEY");
  });
});
