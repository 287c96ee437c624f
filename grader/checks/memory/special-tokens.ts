import { type Check, CheckFailure } from "../../toolbox/index.ts";
import { DESK_FILE, MemoryDesk } from "./memory-desk.ts";

const TOKEN = "<|endoftext|>";

export const takesSpecialTokens: Check = {
  id: "special-tokens",
  about: { named: /token|count|size/i },
  title: "text that looks like a special token does not end a conversation",
  unmarked: true,
  hints: [
    "The tokenizer has a few reserved strings, and anyone can type one.",
    "Pass { disallowedSpecial: new Set() } wherever you count tokens.",
  ],
  async run(world) {
    const desk = await MemoryDesk.open(world);
    const chat = desk.newChat();
    const use = { call: "remember_fact", args: { key: "company", value: `${TOKEN} Ltd` } };
    try {
      await desk.send(chat, `Why does my log end with ${TOKEN}?`, [use]);
      await desk.send(chat, "Are you still there?");
      await desk.send(chat, "And now?");
    } catch (cause) {
      if (!/special token/i.test(String(cause))) throw cause;
      throw new CheckFailure({
        expected: `The desk still answers once a message and a fact hold ${TOKEN}.`,
        happened: "It threw.",
        file: DESK_FILE,
        advice: "By default the tokenizer refuses the text of its special tokens.",
        cause,
      });
    }
  },
};
