import { beforeEach, describe, expect, test, vi } from "vitest";
import { realModel } from "../../grader/services/live/real-model.ts";
import { localServer } from "../../grader/services/live/server/local.ts";
import { json, mockServer, says } from "./mock-server.ts";

const KEY = "sk-test-0123456789-not-a-real-key";

beforeEach(() => {
  vi.stubEnv("OPENAI_MODEL", "");
  vi.stubEnv("OPENAI_API_KEY", KEY);
  return () => vi.unstubAllEnvs();
});

async function sayHi(model) {
  const body = JSON.stringify({ model: model.childEnvironment.OPENAI_MODEL, input: "Hi" });
  const headers = [["content-type", "application/json"]];
  const request = {
    method: "POST",
    path: "responses",
    headers,
    body: new TextEncoder().encode(body).buffer,
  };
  return (await model.send(request, new AbortController().signal)).text();
}

describe("--local", () => {
  test("passes over servers that are down or empty, and prefers the one with OPENAI_MODEL", async () => {
    const down = await mockServer();
    const others = await Promise.all(
      [null, ["a", "text-embedding-x"], ["b:latest"]].map((names) => mockServer([], names)),
    );
    down.close();
    const usual = [down, ...others].map(({ url }) => url);
    expect((await localServer(true, usual)).model).toBe("a");
    vi.stubEnv("OPENAI_MODEL", "b");
    expect((await localServer(true, usual)).model).toBe("b:latest");
    await expect(localServer(true, [down.url])).rejects.toThrow(
      /No model server.*ollama serve.*llama-server/s,
    );
    await expect(localServer(true, usual.slice(0, 2))).rejects.toThrow(
      /has no model.*ollama pull/s,
    );
  });

  test("lists the models when it cannot choose", async () => {
    const { url } = await mockServer([], ["a", "b"]);
    await expect(localServer(url)).rejects.toThrow(/2 models.*OPENAI_MODEL=a.*OPENAI_MODEL=b/s);
    vi.stubEnv("OPENAI_MODEL", "gpt-5");
    await expect(localServer(url)).rejects.toThrow(/"gpt-5".*does not have.*OPENAI_MODEL=a/s);
  });

  test("takes a URL as people type it, and never sends the shell's key", async () => {
    const { origin, url, requests } = await mockServer([says("Hello.")]);
    for (const local of [
      origin,
      `${url}/`,
      origin.slice("http://".length),
      ` ${url}/chat/completions`,
    ]) {
      expect(await sayHi(await realModel({ local }, 1))).toContain("Hello.");
    }
    expect(new Set(requests.map(({ url }) => url))).toEqual(
      new Set(["/v1/models", "/v1/chat/completions"]),
    );
    expect(JSON.stringify(requests)).not.toContain(KEY);
  });

  test.for([
    [{ local: "my-chat" }, "put it before --local"],
    [{ local: true, live: true }, "Choose one"],
    [{ local: true, replay: "x.yaml" }, "cannot go with"],
    [{ local: true, exportTraces: true }, "needs --live"],
  ])("refuses %o", async ([flags, message]) => {
    await expect(realModel(flags, 1)).rejects.toThrow(message);
  });
});

describe("--live", () => {
  test("translates for a router, and keeps the key out of its errors", async () => {
    const { url, requests } = await mockServer([
      says("Hello."),
      json({ error: `Bad ${KEY}` }, 401),
    ]);
    vi.stubEnv("OPENAI_BASE_URL", url);
    const model = await realModel({ live: true }, 5);
    await model.provideDocs(new AbortController().signal);
    expect(await sayHi(model)).toContain("Hello.");
    expect(requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
    expect(await sayHi(model)).toContain("Bad [your key]");
  });

  test("keeps a short key out of its errors too", async () => {
    const { url } = await mockServer([json({ error: "Bad sk-1234" }, 401)]);
    vi.stubEnv("OPENAI_BASE_URL", url);
    vi.stubEnv("OPENAI_API_KEY", "sk-1234");
    expect(await sayHi(await realModel({ live: true }, 5))).toContain("Bad [your key]");
  });

  test("points out a missing /v1 when it finds no model", async () => {
    vi.stubEnv("OPENAI_BASE_URL", (await mockServer([], [])).origin);
    await expect(realModel({ live: true }, 5)).rejects.toThrow("end in /v1");
  });

  test("takes the URL of an Azure deployment", async () => {
    const { origin, requests, asked } = await mockServer([says("Hello.")]);
    const path = "/openai/deployments/desk/chat/completions?api-version=2025-01-01-preview";
    vi.stubEnv("OPENAI_BASE_URL", origin + path);
    expect(await sayHi(await realModel({ live: true }, 5))).toContain("Hello.");
    expect(requests).toMatchObject([{ url: path, headers: { "api-key": KEY } }]);
    expect(asked[0].model).toBe("desk");
  });
});
