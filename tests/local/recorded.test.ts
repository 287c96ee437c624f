// The recordings are what SmolLM2-135M-Instruct really replied to `doctor`, on each server.
// To renew one: pnpm check:real-model URL --only doctor --out DIR
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { modelExaminations } from "../../grader/cli/doctor-model.ts";

test.for([
  ["llama-cpp", /template has no place for tools.*cut off.*model's doing/s, 19],
  ["ollama", /does not support tools.*server's doing/, 22],
])("doctor on %s", async ([name, toolProblem, tokens]) => {
  const exchanges = JSON.parse(
    readFileSync(new URL(`recorded/${name}.json`, import.meta.url), "utf8"),
  );
  const server = createServer((request, response) => {
    const [next] = exchanges.splice(
      exchanges.findIndex(({ path }) => path === request.url),
      1,
    );
    response.writeHead(next.status, { "content-type": next.contentType }).end(next.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("OPENAI_MODEL", "");
  const banner = vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => {
    server.close().closeAllConnections();
    vi.unstubAllEnvs();
    banner.mockRestore();
  });

  const local = `http://127.0.0.1:${server.address().port}/v1`;
  const [toolCall, output] = await modelExaminations({ local }, new AbortController().signal);

  expect(banner.mock.calls.join()).toMatch(/It is free.*smollm2/is);
  await expect(toolCall.run()).rejects.toThrow(toolProblem);
  expect(await output.run()).toContain(
    `fits the schema, but calls a history essay a support request.\nIt wrote ${tokens} tokens`,
  );
  expect(exchanges).toEqual([]);
});
