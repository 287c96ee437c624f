import type { Session } from "@openai/agents";
import { retry } from "./retry";

/** A session that tries a read or a write again. A write that throws has stored nothing. */
export function steadySession(session: Session): Session {
  return {
    getItems: (limit) => retry(() => session.getItems(limit)),
    addItems: (items) => retry(() => session.addItems(items)),
    getSessionId: () => session.getSessionId(),
    popItem: () => session.popItem(),
    clearSession: () => session.clearSession(),
  };
}
