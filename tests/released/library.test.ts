import { readScript } from "agents-workbook/testing";
import { expect, test } from "agents-workbook/testing/vitest";
import { converse } from "./library-conversation.js";

const sample = (name) => new URL(`1.1.0/library/${name}.yaml`, import.meta.url);

test.for(["script", "recording"])("a %s that 1.1.0 wrote plays whole", async (kind, { openai }) => {
  if (kind === "script") openai.cue(...readScript(sample(kind)));
  else openai.replay(sample(kind));

  expect(await converse(openai.url)).toBe("TP456: 89 €.\nBook it?");
  expect(openai).toHaveToolResult("search", "TP456");
  expect(openai).toHaveUsedAllCues();
});
