import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import { type Check, CheckFailure, SESSION_FILE, userItem } from "../../toolbox/index.ts";
import { literal, notes, openStore } from "./store.ts";
import { openStoreWithTables, refuseRowsWith } from "./tables.ts";

const AWKWARD_TEXTS = {
  "a NUL character": "binary \u0000 paste",
  "a lone surrogate": "half an emoji \ud83d here",
  "the six characters \\u0000": "the escape \\u0000 in a log",
};

export const keepsAwkwardText: Check = {
  id: "awkward-text",
  title: "NUL and a lone surrogate survive",
  stretch: true,
  hints: [
    "JSON.stringify turns both into plain escapes. Something then reads those escapes.",
    "jsonb decodes what it stores, and refuses both. json and text keep the escapes as they are.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    for (const [index, [name, text]] of Object.entries(AWKWARD_TEXTS).entries()) {
      const session = open(`chat-${index}`, ` for a message with ${name}`);
      await session.add([userItem(text)]);
      const items = await session.get();
      if (isDeepStrictEqual(items, [userItem(text)])) continue;
      throw new CheckFailure({
        expected: `A message with ${name} comes back unchanged: ${literal(text)}.`,
        happened: `getItems() gave ${literal(items)}.`,
        file: SESSION_FILE,
        advice: "Choose a column type that can hold it, and leave the text alone.",
      });
    }
  },
};

export const addsAllOrNothing: Check = {
  id: "atomic-add",
  title: "a failed addItems stores nothing",
  stretch: true,
  hints: [
    "Half an exchange in storage can be a tool call without its result, or a question never answered.",
    "One INSERT of many rows is atomic. Several need BEGIN, COMMIT and ROLLBACK on one client.",
  ],
  async run(world) {
    const { pool, tables, open } = await openStoreWithTables(world);
    const marker = `refused${world.random.hex(8)}`;
    await refuseRowsWith(pool, tables, marker);

    const circular = userItem("note 4");
    circular.providerData = { circular };
    const spoilers: [string, AgentInputItem][] = [
      ["the database refused item 4", userItem(`note 4 ${marker}`)],
      ["item 4 cannot be turned into JSON", circular],
    ];
    for (const [index, [why, spoiler]] of spoilers.entries()) {
      const session = open(`chat-${index}`, " after a failed addItems");
      await open(`chat-${index}`).add(notes([1]));
      const batch = [...notes([2, 3]), spoiler, ...notes([5])];
      await Promise.allSettled([session.add(batch)]);

      // A store that encodes its items gets this one past the database, and has not failed.
      if ((await session.get()).length === 1 + batch.length) continue;
      await session.expectNotes(
        [1],
        `After a batch of items 2 to 5, in which ${why}`,
        "What happens to the rows that were written before the failure?",
      );
    }
  },
};
