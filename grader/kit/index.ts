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
export { OPENAI_BASE_URL } from "../../fixtures/openai/api/fake-openai.ts";
export type { AgentMatch, Cue } from "../../fixtures/openai/cues/cue.ts";
export { hold } from "../../fixtures/openai/cues/hold.ts";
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
export { agentLine } from "./agent-line.ts";
export { forEachCase, inCase } from "./cases.ts";
export { Chat } from "./chat.ts";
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
export type { Keep, Line, Reply, Talk } from "./talk.ts";
export { defineTask, type SecondProcess, type Site, type Task } from "./task.ts";
export { settlesWithin, skippingBackoff, skippingPauses } from "./timing/fast-forward.ts";
export { rendezvous } from "./timing/rendezvous.ts";
export { happensSoon } from "./timing/soon.ts";
export { within } from "./timing/within.ts";
export type { Clock, ScriptResult, TestResult, World } from "./world.ts";
