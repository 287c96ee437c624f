import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonResponse, requestForHandler } from "../../fixtures/text-messages.ts";

const USES = {
  text: (message) => message.text(),
  json: (message) => message.json(),
  bytes: async (message) => [...new Uint8Array(await message.arrayBuffer())],
  stream: async (message) => (await message.body.getReader().read()).done,
  copy: (message) => message.clone().text(),
  bodyUsed: (message) => message.bodyUsed,
  headers: (message) => [...message.headers],
};

async function outcomesOf(message, uses) {
  const outcomes = [];
  for (const use of uses) {
    const outcome = Promise.resolve(message).then(USES[use]);
    outcomes.push(await outcome.catch((error) => error.name));
  }
  return outcomes;
}

test("a message that holds its text behaves as Node's own, however it is read", async () => {
  const uses = fc.array(fc.constantFrom(...Object.keys(USES)), { maxLength: 4 });
  const alike = fc.asyncProperty(fc.jsonValue(), uses, async (value, order) => {
    const request = ["https://example.com/", { method: "POST", body: JSON.stringify(value) }];
    for (const [ours, nodes] of [
      [jsonResponse(value), Response.json(value)],
      [requestForHandler(...request), new Request(...request)],
    ]) {
      expect(await outcomesOf(ours, order)).toEqual(await outcomesOf(nodes, order));
    }
  });
  await fc.assert(alike, { seed: 1, numRuns: 200 });
});
