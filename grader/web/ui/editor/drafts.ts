// Unsaved text is written to the browser's storage at once, and then handed to the server. The
// server's copy outlives a change of port or browser, and the browser's outlives a stopped server.
import { MAX_FILE_CHARS } from "../../limits.ts";
import type { Draft } from "../../protocol.ts";
import { ask } from "../shell/connection.ts";
import { recallAll, remember } from "../shell/preferences.ts";
import { setup } from "../shell/setup.ts";

const SEND_AFTER_MS = 400;
const PREFIX = `draft 1 ${setup.project} `;

/** What the server does not have yet: a draft, or that one is gone. */
const unsent = new Map<string, { draft?: Draft; isStored: boolean }>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function keepDraft(draft: Draft): void {
  unsent.set(draft.id, { draft, isStored: remember(PREFIX + draft.id, JSON.stringify(draft)) });
  timer ??= setTimeout(sendDrafts, SEND_AFTER_MS);
}

export function dropDraft(id: string): void {
  remember(PREFIX + id);
  unsent.set(id, { isStored: true });
  void sendDrafts();
}

/** Whether closing the page now would lose text. */
export function isAnyDraftAtRisk(): boolean {
  return [...unsent.values()].some(({ isStored }) => !isStored);
}

/** The drafts that closed pages have left, the newest first. */
export async function strayDrafts(): Promise<Draft[]> {
  const local = recallAll(PREFIX).map((json): Draft => JSON.parse(json));
  const { drafts, held } = await ask(
    "strayDrafts",
    local.map(({ id }) => id),
  );
  const byId = new Map(
    [...drafts, ...local].sort((a, b) => a.at - b.at).map((draft) => [draft.id, draft]),
  );
  return [...byId.values()].filter(({ id }) => !held.includes(id)).sort((a, b) => b.at - a.at);
}

/** In order, so that a draft which replaces another is kept before that one is dropped. */
export async function sendDrafts(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  for (const [id, entry] of [...unsent]) {
    if (unsent.get(id) !== entry || (entry.draft?.text.length ?? 0) > MAX_FILE_CHARS) continue;
    try {
      await (entry.draft ? ask("keepDraft", entry.draft) : ask("dropDraft", id));
    } catch {
      // It stays in the browser, and is sent again with the next change or connection.
      return;
    }
    if (unsent.get(id) !== entry) continue;
    unsent.delete(id);
    remember(PREFIX + id);
  }
}
