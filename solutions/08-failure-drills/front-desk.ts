import { Handoff, type Tool } from "@openai/agents";
import { getServiceStatus } from "../01-one-agent/status-tool";
import { listInvoices, requestRefund } from "../02-context/billing-tools";
import type { SupportContext } from "../02-context/context";
import { billingAgent, technicalAgent, triageAgent } from "../03-triage/agents";
import { supportScopeGuardrail } from "../04-guardrail/guardrail";
import { searchDocs } from "../07-docs-search/search-docs";

const LOOKUP_TIMEOUT_MS = 3_000;
/** A lookup and then a write. */
const REFUND_TIMEOUT_MS = 5_000;
/** The researcher waits for a model, which takes far longer than a database or a status page. */
const RESEARCH_TIMEOUT_MS = 30_000;

/** A time limit ends the wait, and not the write. "It timed out" would be heard as "it failed". */
const REFUND_UNCONFIRMED =
  "The refund request is not confirmed yet, and may have been filed. " +
  "Asking again is safe: an invoice is never refunded twice.";

const billingTools: Tool<SupportContext>[] = [
  { ...listInvoices, timeoutMs: LOOKUP_TIMEOUT_MS },
  {
    ...requestRefund,
    timeoutMs: REFUND_TIMEOUT_MS,
    timeoutErrorFunction: () => REFUND_UNCONFIRMED,
  },
];

const technicalTools: Tool<SupportContext>[] = [
  { ...getServiceStatus, timeoutMs: LOOKUP_TIMEOUT_MS },
  { ...searchDocs, timeoutMs: RESEARCH_TIMEOUT_MS },
];

const specialists = [
  billingAgent.clone({ tools: billingTools }),
  technicalAgent.clone({ tools: technicalTools }),
];

/** Triage behind the guardrail, handing off to specialists whose tools cannot hang. */
export const frontDesk = triageAgent.clone({
  inputGuardrails: [supportScopeGuardrail],
  handoffs: triageAgent.handoffs.map((route) =>
    route instanceof Handoff
      ? route.clone({ agent: specialists.find(({ name }) => name === route.agentName) })
      : route,
  ),
});
