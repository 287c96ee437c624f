import type { Cause, Incident } from "./types";

/** Names the reason why the incident's invoice has two refund rows. */
export function diagnose({ invoiceId, rows, requests, traces }: Incident): Cause {
  const [first, second] = rows
    .filter((row) => row.invoiceId === invoiceId)
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))
    .map((row) => {
      const request = requests.find((r) =>
        r.output.some(
          (item) => item.type === "function_call" && `refund:${item.callId}` === row.idempotencyKey,
        ),
      )!;
      const trace = traces.find((t) =>
        t.spans.some((s) => s.type === "response" && s.responseId === request.responseId),
      )!;
      const said = request.input.flatMap((item) =>
        item.type === "message" && item.role === "user" ? [item.text] : [],
      );
      return {
        conversation: trace.groupId,
        finished: trace.spans.some((s) => s.type === "agent"),
        text: said.at(-1),
      };
    });
  if (!first || !second) throw new Error("The invoice does not have two rows.");
  if (first.conversation !== second.conversation) return "second-conversation";
  if (first.text !== second.text) return "model-asked-again";
  return first.finished ? "client-resent" : "crash-retry";
}
