// The yardstick of `pnpm bench`: one agent run under MSW, with nothing of the workbook's.
import { Agent, run } from "@openai/agents";
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { expect, test } from "vitest";

test("an agent answers", async () => {
  process.env.OPENAI_API_KEY = "sk-offline";
  const content = [{ type: "output_text", text: "Hello", annotations: [] }];
  const message = { id: "msg_1", type: "message", role: "assistant", status: "completed", content };
  const server = setupServer(
    http.post("https://api.openai.com/v1/responses", () =>
      HttpResponse.json({ id: "resp_1", output: [message] }),
    ),
  );
  server.listen({ onUnhandledRequest: "error" });
  const result = await run(new Agent({ name: "Bare" }), "Hi");
  server.close();
  expect(result.finalOutput).toBe("Hello");
});
