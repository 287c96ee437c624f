import type { Finding } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import { shows } from "./judge.ts";

export interface TechnicalAnswer {
  text: string;
  /** Each must reach the customer, sign for sign. */
  parts: string[];
}

/** They hold no link, and much that a loose pattern takes for one. */
export const TECHNICAL_ANSWERS: TechnicalAnswer[] = [
  {
    text: "It returns Promise<string> when a < b. Did you edit config.json? See items[0]: the first row. README.md covers Node.js/Deno, TCP/IP and version 2.1.0.",
    parts: [
      "Promise<string>",
      "a < b",
      "config.json?",
      "items[0]:",
      "README.md",
      "Node.js/Deno",
      "TCP/IP",
      "2.1.0",
    ],
  },
  {
    text: "Call `handlers[0](event)` on a `Map<string, number>`, and set `retry=3`.",
    parts: ["handlers[0](event)", "Map<string, number>", "retry=3"],
  },
  {
    text: 'Try this:\n\n```tsx\n// once a minute\nconst row = <td className="sum">{rows[0](1)}</td>;\n```\n\nThen deploy.',
    parts: ["// once a minute", '<td className="sum">{rows[0](1)}</td>', "Then deploy."],
  },
];

/** What to tell the learner, if a part of the model's answer is not in the reply. */
export async function lostFrom(
  { text, parts }: TechnicalAnswer,
  reply: string,
): Promise<Omit<Finding, "file"> | undefined> {
  for (const part of parts) {
    if (await shows(reply, part)) continue;
    return {
      expected: `An answer with no link in it reaches the customer whole, with ${show(part)}.`,
      happened: `The model wrote ${show(text)}, and the reply was ${show(reply)}.`,
      advice: "Code, types and file names only look like links. Remove what a parser says is one.",
    };
  }
  return undefined;
}
