import type { Cause, Incident, Item, RefundRow } from "./types";

/** What matters about the run that wrote a row. */
interface Run {
  conversationId: string;
  message: string | undefined;
  hasFinished: boolean;
}

/** Names the reason why the incident's invoice has two refund rows. */
export function diagnose(incident: Incident): Cause {
  const [first, second] = incident.rows
    .filter((row) => row.invoiceId === incident.invoiceId)
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map((row) => runThatWrote(row, incident));
  if (!first || !second) throw new Error(`${incident.invoiceId} does not have two rows.`);

  if (first.conversationId !== second.conversationId) return "second-conversation";
  if (!first.hasFinished) return "crash-retry";
  return first.message === second.message ? "client-resent" : "model-asked-again";
}

/** From the row's key to a call, to its request, to a trace. A killed tool leaves no span to go by. */
function runThatWrote(row: RefundRow, { requests, traces }: Incident): Run {
  const isTheCall = (item: Item): boolean =>
    item.type === "function_call" && row.idempotencyKey === `refund:${item.callId}`;
  const request = requests.find(({ output }) => output.some(isTheCall));
  const trace = traces.find(({ spans }) =>
    spans.some((span) => span.type === "response" && span.responseId === request?.responseId),
  );
  if (!request || !trace) throw new Error(`No run in the evidence wrote ${row.id}.`);

  return {
    conversationId: trace.groupId,
    message: newestMessage(request.input),
    hasFinished: trace.spans.some((span) => span.type === "agent"),
  };
}

function newestMessage(input: Item[]): string | undefined {
  const messages = input.filter((item) => item.type === "message");
  return messages.filter(({ role }) => role === "user").at(-1)?.text;
}
