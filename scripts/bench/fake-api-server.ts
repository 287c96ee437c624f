// One of the two servers that fake-api.ts compares, each with its default settings.
import { ANSWER, ARGS, TOOL, WHEN } from "./fake-api-traffic.ts";

process.send?.(await (process.argv[2] === "ours" ? startOurs() : startAimock()));

async function startOurs(): Promise<string> {
  const { startFakeOpenAI } = await import("agents-workbook/testing");
  const turns = [{ call: TOOL, args: ARGS }, { say: ANSWER }];
  return (await startFakeOpenAI({ cues: [{ when: WHEN, turns }] })).url;
}

async function startAimock(): Promise<string> {
  const { LLMock } = await import("@copilotkit/aimock");
  const mock = new LLMock({ port: 0 });
  const toolCalls = [{ name: TOOL, arguments: JSON.stringify(ARGS) }];
  mock.on({ userMessage: WHEN, hasToolResult: false }, { toolCalls });
  mock.on({ userMessage: WHEN, hasToolResult: true }, { content: ANSWER });
  return `${await mock.start()}/v1`;
}
