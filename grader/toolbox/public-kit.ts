// `agents-workbook/kit`. Each name is a promise to outside authors, so the manual must show it.

// For any lab: docs/writing-checks.md.

export * from "../kit/index.ts";
export { agentLine } from "./talk/agent-line.ts";
export { Chat } from "./talk/chat.ts";
export type { Keep, Line, Reply, Talk } from "./talk/talk.ts";

// For a lab that extends Acme's desk: docs/acme-labs.md.

export {
  BAD_MESSAGES,
  HOW_TOS,
  ORDINARY_MESSAGES,
  ROUTING_MESSAGES,
} from "../../fixtures/acme/messages.ts";
export { DESK_EXPORTS } from "../course/contract/desk.ts";
export * from "../course/steps/index.ts";
export { listCall, refundCall, searchCall, statusCall } from "./acme/intent.ts";
export { defineTask } from "./acme/task.ts";
export type { AcmeCheck as Check, AcmeWorld as World } from "./acme/world.ts";
export { keepsRouting } from "./carried/routing.ts";
export { Desk } from "./desk/desk.ts";
export { ToolProbe } from "./desk/tool-probe.ts";
export { WatchedConversation as Conversation } from "./history/watched-conversation.ts";
