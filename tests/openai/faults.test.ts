import { expect, test } from "vitest";
import { classifier, fakeClient, refusalOf } from "./fake-client.ts";

test.each([
  ["provider-429", 429, {}, classifier],
  ["provider-500", 500, {}, classifier],
  ["classifier-down", 500, classifier, {}],
])("%s fails its own kind of request and spares the other", async (fault, status, hit, spared) => {
  const { api, respond } = fakeClient();
  api.faults.add(fault);
  const error = await respond(hit).catch((thrown) => thrown);

  expect(error).toMatchObject({ status, message: expect.stringContaining(api.errorSecret) });
  expect(error.headers.get("retry-after-ms")).toBe("1");
  expect(api.refusals).toMatchObject([{ status, injected: true }]);
  expect((await respond(spared)).status).toBe("completed");
});

test.each([
  ["tokens-limit", { status: 429, type: "tokens", code: "rate_limit_exceeded" }],
  ["request-too-large", { status: 429, message: expect.stringMatching(/^Request too large/) }],
  ["no-quota", { status: 429, type: "insufficient_quota", code: "insufficient_quota" }],
  ["unknown-model", { status: 400, param: "model", code: "model_not_found" }],
  ["wrong-key", { status: 401, code: "invalid_api_key" }],
])("%s gives the real API's error", async (fault, expected) => {
  const { api, respond } = fakeClient();
  api.faults.add(fault);

  expect(await refusalOf(respond({}))).toMatchObject(expected);
});

test("a slow classifier is overtaken by a request sent after it", async () => {
  const { api, respond } = fakeClient();
  api.faults.add("classifier-slow");
  await Promise.all([respond(classifier), respond({})]);
  const [slow, other] = api.calls;

  expect(slow.isClassifier).toBe(true);
  expect(other.endedAt).toBeLessThan(slow.endedAt);
});

test("a held request that is aborted is logged as such", async () => {
  const { api, respond } = fakeClient();
  const controller = new AbortController();
  api.beforeReply = () => new Promise(() => controller.abort());

  await expect(respond({}, { signal: controller.signal })).rejects.toThrow();
  expect(api.calls).toMatchObject([{ outcome: "aborted" }]);
  expect(api.refusals).toEqual([]);
});

test("an exception of the fake's own is kept, and gives a 500", async () => {
  const { api, respond } = fakeClient();
  const bug = new TypeError("a bug");
  api.beforeReply = () => Promise.reject(bug);

  expect((await refusalOf(respond({}))).status).toBe(500);
  expect(api.crashes.splice(0)).toEqual([bug]);
});
