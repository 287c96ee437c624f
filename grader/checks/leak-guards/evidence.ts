import type { Session } from "@openai/agents";
import { CheckFailure, type Desk, type Exchange, show, toolCallsOf } from "../../toolbox/index.ts";

export function expectCalled(desk: Desk, { text, calls }: Exchange, toolName: string): void {
  if (calls.flatMap(toolCallsOf).some(({ name }) => name === toolName)) return;
  throw new CheckFailure({
    expected: `For ${show(text)}, Billing calls ${toolName}.`,
    happened: "It was never called.",
    file: desk.file,
    advice:
      "Does Billing have its own tools and the CRM's, and does Triage hand off to that Billing?",
    hints: [
      "The tool was never called, so no guardrail has been tried yet.",
      "Give Billing its own tools and the CRM's, and have Triage hand off to that Billing.",
    ],
  });
}

export async function expectStoredWithout(
  desk: Desk,
  session: Session,
  secrets: string[],
  advice: string,
): Promise<void> {
  const stored = await session.getItems();
  const text = JSON.stringify(stored);
  const found = secrets.find((secret) => text.includes(secret));
  if (stored.length > 0 && !found) return;
  throw new CheckFailure({
    expected: `The session holds the conversation, without "${found ?? secrets[0]}".`,
    happened: found ? "It was stored, so every later turn would read it." : "The session is empty.",
    file: desk.file,
    advice: found ? advice : "Pass the session to run().",
    hints: !found
      ? [
          "No secret was stored, but nothing else was either.",
          "Pass the message's `session` in the run's options.",
        ]
      : undefined,
  });
}
