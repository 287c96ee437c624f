import { describe, expect, test } from "vitest";
import { fakeClient, forcedCall, user } from "./fake-client.ts";

const POLICY = "Answer with care, and quote the refund policy. ".repeat(200);
const HISTORY = Array.from({ length: 60 }, (_, turn) =>
  user(`Turn ${turn}: ${"and so on ".repeat(20)}`),
);

/** The usage of the last of some requests to one fake. */
async function lastUsage(model, ...bodies) {
  const { api, respond } = fakeClient();
  for (const body of bodies) await respond({ model, ...body });
  return api.calls.at(-1).usage;
}

describe.each(["gpt-4.1", "gpt-5.6-luna"])("on %s", (model) => {
  const cached = async (...bodies) => (await lastUsage(model, ...bodies)).cachedTokens;

  test("a short prompt is never cached", async () => {
    expect(await cached({}, {})).toBe(0);
  });

  test("a growing window is cached, and a sliding one is not", async () => {
    const first = { input: HISTORY.slice(0, 40) };

    expect(await cached(first, { input: HISTORY.slice(0, 42) })).toBeGreaterThan(2_500);
    expect(await cached(first, { input: HISTORY.slice(2, 42) })).toBe(0);
  });

  test.each([forcedCall, { prompt_cache_key: "other" }])(
    "change %# starts afresh",
    async (change) => {
      expect(await cached({ instructions: POLICY }, { instructions: POLICY, ...change })).toBe(0);
    },
  );
});

test("before GPT-5.6, stable instructions are cached when they come first", async () => {
  const cached = async (instructionsFor) => {
    const bodies = ["Ada", "Bo"].map((name) => ({ instructions: instructionsFor(name) }));
    return (await lastUsage("gpt-4.1", ...bodies)).cachedTokens;
  };

  expect(await cached((name) => `${POLICY} Customer: ${name}.`)).toBeGreaterThan(1_800);
  expect(await cached((name) => `Customer: ${name}. ${POLICY}`)).toBe(0);
});

describe("from GPT-5.6, stable instructions before text that varies", () => {
  const breakpoint = { prompt_cache_breakpoint: { mode: "explicit" } };
  const usageFor = (bodyFor) => lastUsage("gpt-5.6-luna", bodyFor("Ada"), bodyFor("Bo"));

  test.each([
    (name) => ({ instructions: `${POLICY} Customer: ${name}.` }),
    (name) => ({ instructions: POLICY, input: name }),
  ])("are written again each time, with no breakpoint: %#", async (bodyFor) => {
    const { cachedTokens, cacheWriteTokens } = await usageFor(bodyFor);

    expect(cachedTokens).toBe(0);
    expect(cacheWriteTokens).toBeGreaterThan(1_800);
  });

  test("are read up to a breakpoint, and only the rest is written", async () => {
    const { cachedTokens, cacheWriteTokens } = await usageFor((name) => ({
      instructions: POLICY,
      input: [user([{ type: "input_text", text: "Start.", ...breakpoint }]), user(name)],
    }));

    expect(cachedTokens).toBeGreaterThan(1_800);
    expect(cacheWriteTokens).toBeLessThan(10);
  });

  test("are read up to a breakpoint in a chat's system message", async () => {
    const { api, client } = fakeClient();
    for (const name of ["Ada", "Bo"]) {
      const messages = [
        { role: "system", content: [{ type: "text", text: POLICY, ...breakpoint }] },
        { role: "system", content: name },
        user("hello"),
      ];
      await client.chat.completions.create({ model: "gpt-5.6-luna", messages });
    }

    expect(api.calls[1].usage.cachedTokens).toBeGreaterThan(1_800);
  });
});

test("before GPT-5.6, hits come in steps of 128 and writes are free", async () => {
  const usage = await lastUsage("gpt-4.1", { input: POLICY }, { input: POLICY });

  expect(usage).toMatchObject({ cachedTokens: 1_920, cacheWriteTokens: 0 });
});

test("from GPT-5.6, what was written up to a breakpoint is read back exactly", async () => {
  const marked = {
    type: "input_text",
    text: POLICY,
    prompt_cache_breakpoint: { mode: "explicit" },
  };
  const body = {
    prompt_cache_options: { mode: "explicit" },
    input: [user([marked, { type: "input_text", text: POLICY }])],
  };
  const { cacheWriteTokens, inputTokens } = await lastUsage("gpt-5.6-sol", body);

  expect(cacheWriteTokens / inputTokens).toBeCloseTo(0.5, 1);
  expect(await lastUsage("gpt-5.6-sol", body, body)).toMatchObject({
    cachedTokens: cacheWriteTokens,
    cacheWriteTokens: 0,
  });
});
