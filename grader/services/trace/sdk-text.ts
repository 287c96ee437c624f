// Finds, in what a model was sent, the text that the SDK wrote and the learner never did.

/** Where in a request a text stands. A customer who types the SDK's words has still typed them. */
export type Place = "instructions" | "name" | "description" | "result";

export interface TextPart {
  text: string;
  /** Set on the SDK's own text: what it is. */
  sdkNote?: string;
}

export const PREFIX_NOTE = "The SDK's recommended handoff prefix";

const SDK_TEXTS: Record<Place, [pattern: RegExp, note: string][]> = {
  instructions: [
    [
      /# System context\nYou are part of a multi-agent system called the Agents SDK[^\n]*? in your conversation with the user\./,
      PREFIX_NOTE,
    ],
  ],
  name: [[/^transfer_to_.+$/, "The SDK names a handoff's tool after its agent"]],
  description: [
    [
      /^Handoff to the .+? agent to handle the request\./,
      "The SDK puts this before your handoffDescription",
    ],
  ],
  result: [
    [/^\{"assistant":".*"\}$/, "The SDK's result for a handoff"],
    [
      /^An error occurred while (running the tool|parsing tool arguments)\. Please try again[^.]*\./,
      "The SDK's default text for a tool that failed",
    ],
    [/^Tool '[^']*' (timed out after \d+ms|not found)\.$/, "The SDK's notice about a tool"],
  ],
};

export function splitSdkText(text: string, place: Place): TextPart[] {
  for (const [pattern, sdkNote] of SDK_TEXTS[place]) {
    const match = pattern.exec(text);
    if (!match) continue;
    const parts = [
      { text: text.slice(0, match.index) },
      { text: match[0], sdkNote },
      { text: text.slice(match.index + match[0].length) },
    ];
    return parts.filter((part) => part.text !== "");
  }
  return [{ text }];
}
