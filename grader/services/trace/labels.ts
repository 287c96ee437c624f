// The words for spans and calls, which the terminal and the page share.
import { plural } from "../../../fixtures/text.ts";
import { currentCourse, type Step } from "../../course/course.ts";
import type { SavedCall, SavedSpan } from "./trace-schema.ts";
import { type SpanNode, totalsOf } from "./turns.ts";

export const NOT_IN_SPAN = "not in the span: sensitive data is off";
export const NO_GROUP = "Traces with no groupId";

export interface SpanLabel {
  /** The span's type. The SDK exports task and turn spans as `custom`, with the type in the name. */
  kind: string;
  name: string;
  /** What went wrong in it. */
  alarm?: string;
}

export function labelOfSpan({ span, calls }: SpanNode): SpanLabel {
  const { type, name, triggered, from_agent, to_agent, data } = span.span_data;
  const alarm = triggered ? "tripwire triggered" : errorOf(span);
  const details = (data ?? {}) as Record<string, unknown>;
  if (type === "handoff") return { kind: type, name: `${from_agent} → ${to_agent ?? "?"}`, alarm };
  if (type === "custom" && details.sdk_span_type) {
    return { kind: String(details.sdk_span_type), name: String(details.turn ?? ""), alarm };
  }
  const numbers = calls.map(({ number }) => number).join(", ");
  const callNames = numbers && `${calls.length > 1 ? "calls" : "call"} ${numbers}`;
  return { kind: type, name: callNames || String(name ?? ""), alarm };
}

/** The SDK's message is a general one, such as "Error in agent run". The real error is in its data. */
function errorOf({ error }: SavedSpan): string | undefined {
  const real = (error?.data as { error?: unknown } | null | undefined)?.error;
  return typeof real === "string" && real !== "" ? real : error?.message;
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

/** "1,204 tokens in (1,024 cached), 31 out". */
export function tokensOf(calls: SavedCall[]): string {
  const { inputTokens, cachedTokens, outputTokens } = totalsOf(calls);
  return `${count(inputTokens)} tokens in (${count(cachedTokens)} cached), ${count(outputTokens)} out`;
}

export function costOf(calls: SavedCall[]): string {
  return `${plural(calls.length, "request")} · ${tokensOf(calls)}`;
}

/** Tells the fake model's shortcomings apart from the learner's. */
export function limitNotesOf(calls: SavedCall[], step?: Step): string[] {
  const isOwnLab = step && currentCourse().ownLabs.has(step.id);
  const cures = [
    isOwnLab && "The lab's author can script the answer in the `cues` of its talk.",
    "To answer for it yourself, use Be the model in `pnpm lab web`.",
    "For a real model, add --local, which is free, or --live.",
  ].filter(Boolean);
  return [...new Set(calls.flatMap(({ limit }) => limit ?? []))].map(
    (limit) =>
      `This is a limit of the fake model, and not a bug in your code: ${limit}. ${cures.join(" ")}`,
  );
}

export function searchOf({ query, filenames }: NonNullable<SavedCall["search"]>): string {
  return `"${query}"${filenames.length > 0 ? `, found in ${filenames.join(", ")}` : ""}`;
}

export function isHandoffTool({ name }: { name: string }): boolean {
  return name.startsWith("transfer_to_");
}
