import {
  Agent,
  applyPatchTool,
  codeInterpreterTool,
  hostedMcpTool,
  imageGenerationTool,
  run,
  shellTool,
  webSearchTool,
} from "@openai/agents";
import { parseScript, scriptOf } from "agents-workbook/testing";
import { expect, test } from "agents-workbook/testing/vitest";
import { ITEM_KINDS } from "../../fixtures/openai/output-item.ts";
import { collect, fakeClient, refusalOf, user } from "./fake-client.ts";

const search = { type: "web_search_call", action: { type: "search", query: "Lisbon" } };
const ls = { type: "shell_call", action: { commands: ["ls"] } };
const patch = { type: "apply_patch_call", operation: { type: "delete_file", path: "a.txt" } };
const lookUp = { server_label: "crm", name: "look_up", arguments: { id: 7 } };

test.for([false, true])(
  "the SDK runs hosted and local tools from cues (streamed: %s)",
  async (stream, { openai }) => {
    const outcome = { type: "exit", exitCode: 0 };
    const agent = new Agent({
      name: "Handy",
      tools: [
        webSearchTool(),
        codeInterpreterTool(),
        imageGenerationTool(),
        shellTool({
          shell: { run: async () => ({ output: [{ stdout: "a.txt", stderr: "", outcome }] }) },
        }),
        applyPatchTool({ editor: { deleteFile: async () => ({ output: "Deleted." }) } }),
        hostedMcpTool({
          serverLabel: "crm",
          serverUrl: "https://crm.test",
          requireApproval: "always",
          onApproval: async () => ({ approve: true }),
        }),
      ],
    });
    const talk = async () => {
      const result = await run(agent, "Tidy up", { stream });
      if (stream) await collect(result).then(() => result.completed);
      return result.finalOutput;
    };
    const turns = [
      { items: [search, ls] },
      { items: [ls, patch] },
      { items: [{ type: "mcp_approval_request", ...lookUp }] },
      {
        items: [
          { type: "mcp_call", ...lookUp, output: "Ada" },
          { type: "code_interpreter_call", code: "print(1)" },
          { type: "image_generation_call", result: "AAAA" },
        ],
        say: "Done.",
      },
    ];
    openai.cue({ agent: { tool: "shell" }, turns });

    expect(await talk()).toBe("Done.");
    expect(openai).toHaveCalledTool("web_search", { query: "Lisbon" });
    expect(openai).toHaveToolResult("shell", "a.txt");
    expect(openai).toHaveToolResult("apply_patch", "Deleted.");
    expect(openai).toHaveToolResult("look_up", "Ada");
    expect(openai).not.toHavePendingCall("look_up");
    expect(openai).toHaveUsedAllCues();

    const script = scriptOf(openai.calls);
    openai.cues.clear();
    openai.cue(...parseScript(script));
    expect(await talk()).toBe("Done.");
  },
);

test("a turn that only the API acts on is followed by the next", async ({ openai }) => {
  openai.cue({ turns: [{ items: [search] }, { items: [search] }, { say: "Sunny." }] });

  const { finalOutput } = await run(new Agent({ name: "A", tools: [webSearchTool()] }), "Weather?");
  expect([finalOutput, openai.calls.length]).toEqual(["Sunny.", 3]);
});

test.for(Object.entries(ITEM_KINDS))(
  "%s can be cued, and streams as the same item",
  async ([type, { needs = [] }]) => {
    const item = { type, ...Object.fromEntries(needs.map((field) => [field, "x"])) };
    const cues = [{ turns: [{ items: [item], unchecked: true }] }];
    const { output } = await fakeClient({ cues }).respond({});
    const events = await collect(fakeClient({ cues }).respond({ stream: true }));

    expect(output).toMatchObject([{ type, id: expect.any(String) }]);
    expect(events.at(-2).item).toEqual(output[0]);
  },
);

test.for([
  [{ items: [ls] }, "gives a shell_call, but shell is not offered"],
  [{ items: [{ type: "mcp_call", ...lookUp, server_label: "erp" }] }, "erp (mcp) is not offered"],
  [{ call: "web_search" }, "which is not a function"],
])("a wrong cue names every tool that is offered: %#", async ([turn, words]) => {
  const tools = [{ type: "web_search" }, { type: "mcp", server_label: "crm" }];
  const { message } = await refusalOf(fakeClient({ cues: [{ turns: [turn] }] }).respond({ tools }));

  expect(message).toContain(words);
  expect(message).toContain("Tools offered: web_search, crm (mcp)");
});

test("an item that lacks a field is refused when it is cued", ({ openai }) => {
  expect(() => openai.cue({ turns: [{ items: [{ type: "shell_call" }] }] })).toThrow(
    "items[0]: a shell_call needs action",
  );
});

test("a cue sees images, and one that is no URL is refused", async () => {
  const cues = [{ turns: ({ items }) => ({ say: items[0].attachments[0].url }) }];
  const { respond, client } = fakeClient({ cues });
  const responses = (url) => respond({ input: [user([{ type: "input_image", image_url: url }])] });
  const chat = (url) =>
    client.chat.completions.create({
      model: "any",
      messages: [user([{ type: "image_url", image_url: { url } }])],
    });

  for (const url of ["https://example.com/a.png", "data:image/png;base64,AAAA"]) {
    expect((await responses(url)).output_text).toBe(url);
    expect((await chat(url)).choices[0].message.content).toBe(url);
  }
  expect(await refusalOf(responses("not a url"))).toMatchObject({
    param: "input[0].content[0].image_url",
    message: expect.stringContaining("Expected a valid URL"),
  });
  expect((await refusalOf(chat("/tmp/a.png"))).param).toBe("messages[0].content[0].image_url.url");
  expect((await refusalOf(responses(undefined))).status).toBe(400);
});
