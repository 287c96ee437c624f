import type { Drill } from "../../teach/drills/catalogue.ts";
import type { SavedCall } from "../trace/trace-schema.ts";
import { type Evidence, withInvoiceIds } from "./scene.ts";

export function showsSymptom({ shows }: Drill, evidence: Evidence): boolean {
  return new RegExp(withInvoiceIds(shows)).test(observationsOf(evidence));
}

/** What the transcript and the trace viewer show, a line for each fact. */
export function observationsOf({ transcript, traces, spans, calls }: Evidence): string {
  return [
    ...transcript,
    ...traces.map(
      ({ group_id, metadata }) =>
        `A trace in group ${group_id ?? "none"} ${JSON.stringify(metadata)}`,
    ),
    ...spans.map(({ span_data }) => `A span ${JSON.stringify(span_data)}`),
    ...calls.flatMap(factsOf),
  ].join("\n");
}

function factsOf({ instructions, items, usage, toolCalls, error }: SavedCall): string[] {
  const kinds = items.map((item) => (item.type === "message" ? item.role : item.type));
  const last = items.at(-1);
  return [
    ...(last?.type === "result" ? [`A tool returned ${last.output}`] : []),
    `The model was told ${JSON.stringify(instructions)}`,
    `The model was sent ${usage?.inputTokens ?? "some"} tokens: ${kinds.join(" ")}`,
    ...toolCalls.map((call) => `The model called ${call.name} ${call.arguments}`),
    ...(error ? [`The request failed: ${error}`] : []),
  ];
}
