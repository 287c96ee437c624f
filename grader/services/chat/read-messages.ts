import { createInterface } from "node:readline";
import { indent, paint } from "../../report/text.ts";
import { PROMPT, renderMessage } from "./chat-view.ts";

const LEAVING = /^\/?(quit|exit)$/i;
/** Room for any log that a customer would paste. */
const MAX_MESSAGE_CHARS = 100_000;

/** One message a line, typed or piped, until the input ends or the user leaves. */
export async function* readMessages(signal: AbortSignal): AsyncGenerator<string> {
  const isTyped = Boolean(process.stdin.isTTY);
  const lines = createInterface({
    input: process.stdin,
    output: isTyped ? process.stdout : undefined,
    prompt: PROMPT,
    signal,
  });
  let isOpen = true;
  lines.on("close", () => (isOpen = false));
  // While it reads keys, the terminal sends no signal for Ctrl-C.
  lines.on("SIGINT", () => process.emit("SIGINT"));
  const ask = (): void => void (isTyped && isOpen && lines.prompt());

  if (isTyped)
    console.log(
      paint.dim("Type a message. /new starts a new conversation, and quit or Ctrl-D leaves.\n"),
    );
  ask();
  try {
    for await (const line of lines) {
      const text = line.trim();
      if (LEAVING.test(text)) return;
      if (text.length > MAX_MESSAGE_CHARS) {
        console.log(indent(0, `Not sent: a message has up to ${MAX_MESSAGE_CHARS} characters.\n`));
      } else if (text) {
        if (!isTyped) console.log(renderMessage(text));
        yield text;
      }
      ask();
    }
    if (isTyped) console.log("\n");
  } finally {
    lines.close();
    // A pipe that is still open would keep the process waiting.
    process.stdin.destroy();
  }
}
