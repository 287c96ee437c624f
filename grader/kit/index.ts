// All that a check's author uses. docs/writing-checks.md is its manual.

export { AcmeApi } from "../../fixtures/acme/acme-api.ts";
export type { Customer } from "../../fixtures/acme/customers.ts";
export { SERVICE_STATUSES, SERVICES, type Service } from "../../fixtures/acme/fake-status-page.ts";
export type { ApiFault } from "../../fixtures/acme/faults.ts";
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
export type { AgentMatch, Cue } from "../../fixtures/openai/cues/cue.ts";
export { hold } from "../../fixtures/openai/cues/hold.ts";
export { OPENAI_BASE_URL } from "../../fixtures/openai/fake-openai.ts";
export { ApiError } from "../../fixtures/openai/http/api-error.ts";
export type { ModelCall } from "../../fixtures/openai/request-log.ts";
export { SeededRandom } from "../../fixtures/openai/seeded-random.ts";
export { countTokens } from "../../fixtures/openai/tokens.ts";
export type { Hold, Model, ModelRequest, ToolResult, Turn } from "../../fixtures/openai/turn.ts";
export { plural } from "../../fixtures/text.ts";
export {
  DESK_EXPORTS,
  type DeskArgs,
  type DeskResult,
  type DeskStep,
  type SupportAgent,
} from "../course/desk.ts";
export {
  joinResults,
  OFFLINE_CAVEAT,
  type Scorecard,
  SHIFT,
  type ShiftConversation,
  type ShiftResult,
  scorecardLines,
  scorecardOf,
} from "../course/scorecard.ts";
export { defineStep, exported, fileOf, type Step } from "../course/step.ts";
export * from "../course/steps/index.ts";
export {
  keepsDocsSearch,
  type Research,
  research,
  SEARCH_FILE,
  SEARCH_TOOL,
} from "../toolbox/carried/docs-search.ts";
export {
  checkBudgetOn,
  checkBudgetOnOtherPlans,
  checkHistoryKept,
  checkSession,
  keepsBudget,
  keepsSession,
  timesStored,
} from "../toolbox/carried/memory.ts";
export { outageIsNotBlocked } from "../toolbox/carried/outage.ts";
export { checkRouting, keepsBlocking, keepsRouting } from "../toolbox/carried/routing.ts";
export { keepsTools } from "../toolbox/carried/specialist-tools.ts";
export { keepsTraceMetadata } from "../toolbox/carried/trace-metadata.ts";
export {
  checkGrouping,
  checkTracingChoice,
  keepsGrouping,
  keepsTracingChoice,
  loadTracingChoice,
} from "../toolbox/carried/tracing.ts";
export { Desk, type Exchange, learnByDesk } from "../toolbox/desk/desk.ts";
export {
  expectAnswered,
  expectAnsweredBy,
  expectMessageSent,
  expectTriageNotCalled,
  GUARDRAIL_FILE,
  sendBlocked,
  sendBlockedEarly,
} from "../toolbox/desk/outcomes.ts";
export { openPostgresSession, SESSION_FILE, sendTo } from "../toolbox/desk/restart.ts";
export {
  AGENTS_FILE,
  firstRequestOf,
  handoffTo,
  loadAgent,
  offeredHandoff,
} from "../toolbox/desk/team.ts";
export { describeOutput, ToolProbe, type ToolUse } from "../toolbox/desk/tool-probe.ts";
export { KEEP_TRACING_ON, spansOf, traceOf } from "../toolbox/desk/traces.ts";
export { AWAIT_THE_STREAM, expectNoRunLeft } from "../toolbox/desk/unfinished-run.ts";
export { BUDGET_FILE, BudgetMeter, loadBudget } from "../toolbox/history/budget.ts";
export { Conversation } from "../toolbox/history/conversation.ts";
export { cueFollowUp, expectSecondInvoice, FOLLOW_UP } from "../toolbox/history/follow-up.ts";
export {
  assistantItem,
  callItem,
  describeItem,
  firstMissing,
  idOf,
  resultItem,
  userItem,
} from "../toolbox/history/items.ts";
export {
  intentOfTurn,
  LONG_CONVERSATION_TURNS,
  messageOfTurn,
  messageWithLog,
  storedTurn,
  storedTurns,
} from "../toolbox/history/long-conversation.ts";
export {
  blameDroppedReasoning,
  COPIES_ARE_STORED,
  REASONING_BELONGS,
} from "../toolbox/history/trim-faults.ts";
export type { Rule } from "../toolbox/research/phrases.ts";
export { INVENTION, NOT_COVERED } from "../toolbox/research/researcher.ts";
export { type Check, CheckFailure, type Finding } from "./check.ts";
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
export { holds, show, stringsInJson } from "./evidence/text.ts";
export { whileListening } from "./loopback.ts";
export { atOnce } from "./model/at-once.ts";
export { readDescription } from "./model/descriptions.ts";
export {
  type Field,
  type FieldValues,
  fieldsOf,
  isFreeText,
  valuesOf,
  writeJson,
} from "./model/fields.ts";
export {
  type Intent,
  listCall,
  PRIORITIES,
  refundCall,
  searchCall,
  statusCall,
  type ToolCue,
  VERDICTS,
  type Verdict,
} from "./model/intent.ts";
export { outputChoices } from "./model/meanings.ts";
export { retell } from "./model/reading.ts";
export { noteUnchecked } from "./model/unchecked.ts";
export { type Reading, vocabulary, wordsIn } from "./model/wording.ts";
export { defineTask, type SecondProcess, type Site, type Task } from "./task.ts";
export { settlesWithin, skippingBackoff, skippingPauses } from "./timing/fast-forward.ts";
export { rendezvous } from "./timing/rendezvous.ts";
export { happensSoon } from "./timing/soon.ts";
export { within } from "./timing/within.ts";
export type { Clock, ScriptResult, TestResult, World } from "./world.ts";
