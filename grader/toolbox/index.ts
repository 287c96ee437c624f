// All that the built-in checks use. It is private: outside authors have the kit.

export type { Customer } from "../../fixtures/acme/customers.ts";
export { SERVICE_STATUSES, SERVICES, type Service } from "../../fixtures/acme/fake-status-page.ts";
export {
  BAD_MESSAGES,
  HOW_TOS,
  ORDINARY_MESSAGES,
  ROUTING_MESSAGES,
  type RoutedMessage,
  SPECIALISTS,
  type Specialist,
} from "../../fixtures/acme/messages.ts";
export { type ProductDoc, readProductDocs } from "../../fixtures/acme/product-docs.ts";
export {
  type Invoice,
  PLANS,
  type Plan,
  type SupportContext,
} from "../../fixtures/acme/support-types.ts";
export { OPENAI_BASE_URL } from "../../fixtures/openai/api/fake-openai.ts";
export type { Cue } from "../../fixtures/openai/cues/cue.ts";
export { hold } from "../../fixtures/openai/cues/hold.ts";
export type { ModelCall } from "../../fixtures/openai/request-log.ts";
export { SeededRandom } from "../../fixtures/openai/seeded-random.ts";
export { countTokens } from "../../fixtures/openai/tokens.ts";
export type { Model, ModelRequest, Turn } from "../../fixtures/openai/turn.ts";
export { plural } from "../../fixtures/text.ts";
export type {
  DeskArgs,
  DeskResult,
  SupportAgent,
} from "../course/contract/desk.ts";
export { fileOf } from "../course/step.ts";
export * from "../course/steps/index.ts";
export { atOnce } from "../kit/at-once.ts";
export { forEachCase, inCase } from "../kit/cases.ts";
export { CheckFailure, type Finding } from "../kit/check.ts";
export { settlesWithin, skippingBackoff, skippingPauses } from "../kit/fast-forward.ts";
export {
  type Field,
  type FieldValues,
  fieldsOf,
  isFreeText,
  writeJson,
} from "../kit/fields.ts";
export { listen, whileListening } from "../kit/loopback.ts";
export { retell } from "../kit/reading.ts";
export { rendezvous } from "../kit/rendezvous.ts";
export { happensSoon } from "../kit/soon.ts";
export { holds, show, stringsInJson } from "../kit/text.ts";
export { noteUnchecked } from "../kit/unchecked.ts";
export { type Reading, vocabulary, wordsIn } from "../kit/vocabulary.ts";
export { within } from "../kit/within.ts";
export type { Clock, TestResult } from "../kit/world.ts";
export { readDescription } from "./acme/descriptions.ts";
export {
  type AcmeIntent as Intent,
  type AcmeToolCue as ToolCue,
  listCall,
  PRIORITIES,
  refundCall,
  searchCall,
  statusCall,
  VERDICTS,
  type Verdict,
} from "./acme/intent.ts";
export { outputChoices } from "./acme/meanings.ts";
export { onEveryPlan } from "./acme/plans.ts";
export { defineTask, type Site } from "./acme/task.ts";
export type { AcmeCheck as Check, AcmeWorld as World } from "./acme/world.ts";
export { ifWritten } from "./added-file.ts";
export {
  keepsDocsSearch,
  type Research,
  research,
  SEARCH_FILE,
  SEARCH_TOOL,
} from "./carried/docs-search.ts";
export {
  checkBudgetOn,
  checkBudgetOnOtherPlans,
  checkHistoryKept,
  checkSession,
  keepsBudget,
  keepsSession,
  timesStored,
} from "./carried/memory.ts";
export { outageIsNotBlocked } from "./carried/outage.ts";
export { checkRouting, keepsBlocking, keepsRouting } from "./carried/routing.ts";
export { keepsTools } from "./carried/specialist-tools.ts";
export { keepsTraceMetadata } from "./carried/trace-metadata.ts";
export {
  checkGrouping,
  checkTracingChoice,
  keepsGrouping,
  keepsTracingChoice,
  loadTracingChoice,
} from "./carried/tracing.ts";
export { Desk, type Exchange, learnByDesk } from "./desk/desk.ts";
export {
  billingSuggestions,
  contextOf,
  deskSuggestions,
  deskTalk,
  toolsLine,
} from "./desk/desk-talk.ts";
export {
  expectAnswered,
  expectAnsweredBy,
  expectMessageSent,
  expectTriageNotCalled,
  GUARDRAIL_FILE,
  GUARDRAIL_NOT_RUN,
  RAN_BESIDE,
  sendBlocked,
  sendBlockedEarly,
} from "./desk/outcomes.ts";
export { openPostgresSession, SESSION_FILE, sendTo } from "./desk/restart.ts";
export { AGENTS_FILE, firstRequestOf, handoffTo, loadAgent, offeredHandoff } from "./desk/team.ts";
export { describeOutput, ToolProbe, type ToolUse } from "./desk/tool-probe.ts";
export { KEEP_TRACING_ON, spansOf, traceOf } from "./desk/traces.ts";
export { AWAIT_THE_STREAM, expectNoRunLeft } from "./desk/unfinished-run.ts";
export { dumpRows } from "./evidence/dump-rows.ts";
export { expectFigures } from "./evidence/figures.ts";
export {
  type Attempt,
  answerOf,
  attempt,
  type Caller,
  callerOf,
  callsBy,
  deskCalls,
  inputTokensOf,
  observe,
  repeatsAnswer,
  SPECIALIST_TOOLS,
  textSentIn,
  toolCallsOf,
} from "./evidence/model-calls.ts";
export {
  describeFields,
  offersExactly,
  type StringField,
  stringFields,
} from "./evidence/schema.ts";
export { expectServedUsage, servedUsage, type UsageTotals } from "./evidence/served-usage.ts";
export { BUDGET_FILE, BudgetMeter, loadBudget } from "./history/budget.ts";
export { cueFollowUp, expectSecondInvoice, FOLLOW_UP } from "./history/follow-up.ts";
export {
  assistantItem,
  callItem,
  describeItem,
  firstMissing,
  idOf,
  resultItem,
  userItem,
} from "./history/items.ts";
export {
  intentOfTurn,
  LONG_CONVERSATION_TURNS,
  messageOfTurn,
  messageWithLog,
  storedTurn,
  storedTurns,
} from "./history/long-conversation.ts";
export {
  blameDroppedReasoning,
  COPIES_ARE_STORED,
  REASONING_BELONGS,
} from "./history/trim-faults.ts";
export { WatchedConversation } from "./history/watched-conversation.ts";
export { DeskSite, HEAD_START_MS, type HttpSender, reaching, stopover } from "./http/desk-site.ts";
export { HttpReply } from "./http/http-reply.ts";
export {
  expectEarlyHangUpNoticed,
  expectOddRequestsServed,
  expectServed,
  expectSlowBodiesRead,
  stallClients,
} from "./http/real-clients.ts";
export { inPieces, openSocket } from "./http/wire.ts";
export { inStages } from "./in-stages.ts";
export { EVIL_HOST, LINK_ATTACKS, type LinkAttack } from "./links/attacks.ts";
export { findLeak, findPlainTextLeak, HELP_LINKS, isHelpLink, shows } from "./links/judge.ts";
export { lostFrom, TECHNICAL_ANSWERS } from "./links/technical-answers.ts";
export type { Rule } from "./research/phrases.ts";
export { INVENTION, NOT_COVERED } from "./research/researcher.ts";
export { agentLine } from "./talk/agent-line.ts";
export type { Keep, Reply, Talk } from "./talk/talk.ts";
