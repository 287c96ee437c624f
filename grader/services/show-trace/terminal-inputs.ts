import { shortLine } from "../../../fixtures/text.ts";
import { hang, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import type { SavedItem } from "../trace/trace-schema.ts";
import type { Call } from "../trace/turns.ts";

const MAX_MESSAGE_CHARS = 400;
const MAX_ITEM_CHARS = 60;
const ITEMS_AT_EACH_END = 7;

/** The input of each call that failed, or that does not simply continue the one before. */
export function renderInputs(calls: Call[]): string[] {
  return calls
    .filter((call, index) => call.error || !continues(call, calls[index - 1]))
    .map(({ number, items }) => {
      const lines = items.map(renderItem);
      const hidden = lines.length - 2 * ITEMS_AT_EACH_END;
      if (hidden > 1) lines.splice(ITEMS_AT_EACH_END, hidden, `    … ${hidden} more items`);
      return [paint.bold(`  The input of call ${number}`), ...lines].join("\n");
    });
}

function continues({ items }: Call, before?: Call): boolean {
  if (!before || items.length <= before.items.length) return false;
  const start = items.slice(0, before.items.length);
  return before.toolCalls.length > 0 && JSON.stringify(start) === JSON.stringify(before.items);
}

function renderItem(item: SavedItem): string {
  const [kind, text] =
    item.type === "message"
      ? [item.role, item.text]
      : [item.type, item.type === "call" ? `${item.name} ${item.arguments}` : item.output];
  const limit = kind === "user" ? MAX_MESSAGE_CHARS : MAX_ITEM_CHARS;
  return hang(`    ${kind.padEnd(10)}`, plainText(shortLine(text, limit)));
}
