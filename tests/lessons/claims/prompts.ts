import { run } from "@openai/agents";
import { expect } from "vitest";
import { agent, CALL, claimsOf, DONE, ENDLESS, thrownBy, work } from "../claim.ts";

const says = claimsOf("prompts");
const forced = (options) =>
  agent("A", { tools: [work()], modelSettings: { toolChoice: "required" }, ...options });

says('the SDK goes back to `"auto"` after the first call', async ({ api, cue }) => {
  cue(CALL, DONE);
  await run(forced(), "Go");
  expect(api.calls.map(({ prompt }) => prompt.toolChoice)).toEqual(["required", "auto"]);
});

says("With `resetToolChoice: false` it does not", async ({ api, cue }) => {
  cue(...ENDLESS);
  const error = await thrownBy(run(forced({ resetToolChoice: false }), "Go"));
  expect([error.name, api.calls.at(-1).prompt.toolChoice]).toEqual([
    "MaxTurnsExceededError",
    "required",
  ]);
});
