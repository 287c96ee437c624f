// Arranges flat lists of traces, spans and calls for reading: conversations, turns, span trees.
import { isModelSpan } from "./activity.ts";
import type { Activity, SavedCall, SavedSpan, SavedTrace } from "./trace-schema.ts";

export interface Call extends SavedCall {
  /** Its place among all the calls, from 1. */
  number: number;
  /** An agent's name is not on the wire, so only a call that has a span has one. */
  agent?: string;
}

export interface SpanNode {
  span: SavedSpan;
  /** More than one when the client tried again. */
  calls: Call[];
  children: SpanNode[];
}

/** One trace, or the calls for one message that no trace holds. */
export interface Turn {
  number: number;
  trace?: SavedTrace;
  /** The customer's message. */
  text?: string;
  roots: SpanNode[];
  calls: Call[];
}

export interface TracedConversation {
  groupId?: string;
  turns: Turn[];
}

export interface Totals {
  requests: number;
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

export function conversationsOf(activity: Activity): TracedConversation[] {
  const groups = groupBy(turnsOf(activity), ({ trace }) => trace?.group_id ?? undefined);
  return Array.from(groups, ([groupId, turns]) => ({ groupId, turns }));
}

export function turnsOf({ traces, spans, calls: saved }: Activity): Turn[] {
  const calls: Call[] = saved.map((call, index) => ({ ...call, number: index + 1 }));
  const callsBySpan = groupBy(calls, ({ spanId }) => spanId);
  const spansByTrace = groupBy(spans, ({ trace_id }) => trace_id);
  // The SDK starts a trace again when its run resumes after a pause.
  const distinct = [...groupBy(traces, ({ id }) => id).values()].flatMap(([first]) => first ?? []);
  const traced = distinct.map((trace) => {
    const roots = treeOf(spansByTrace.get(trace.id) ?? [], callsBySpan);
    const own = flatten(roots).flatMap((node) => node.calls);
    return { trace, roots, calls: own.sort((a, b) => a.number - b.number) };
  });
  const placed = new Set(traced.flatMap((turn) => turn.calls));
  const loose = groupBy(
    calls.filter((call) => !placed.has(call)),
    newestMessage,
  );
  const untraced = Array.from(loose.values(), (own) => ({ roots: own.map(nodeFor), calls: own }));
  return [...traced, ...untraced].map((turn: Omit<Turn, "number">, index) => ({
    ...turn,
    number: index + 1,
    text: turn.trace?.message ?? customerText(turn.calls),
  }));
}

export function flatten(nodes: SpanNode[]): SpanNode[] {
  return nodes.flatMap((node) => [node, ...flatten(node.children)]);
}

export function totalsOf(calls: SavedCall[]): Totals {
  const sum = (field: keyof NonNullable<SavedCall["usage"]>): number =>
    calls.reduce((total, { usage }) => total + (usage?.[field] ?? 0), 0);
  return {
    requests: calls.length,
    inputTokens: sum("inputTokens"),
    cachedTokens: sum("cachedTokens"),
    outputTokens: sum("outputTokens"),
  };
}

/** Where the newest user message is. All before it is history. */
export function newestMessageIndex({ items }: SavedCall): number {
  return items.findLastIndex((item) => item.type === "message" && item.role === "user");
}

/** An agent with tools gets the customer's own words, where a classifier may get them in a frame. */
function customerText(calls: SavedCall[]): string | undefined {
  const withTools = calls.filter(({ tools }) => tools.length > 0);
  return [...withTools, ...calls].map(newestMessage).find(Boolean);
}

function newestMessage(call: SavedCall): string | undefined {
  const item = call.items[newestMessageIndex(call)];
  return item?.type === "message" ? item.text : undefined;
}

function treeOf(spans: SavedSpan[], callsBySpan: Map<string | undefined, Call[]>): SpanNode[] {
  const ids = new Set(spans.map(({ id }) => id));
  const byParent = groupBy(spans, ({ parent_id: id }) => (id && ids.has(id) ? id : undefined));
  const childrenOf = (parentId: string | undefined, outerAgent?: string): SpanNode[] =>
    (byParent.get(parentId) ?? []).map((span) => {
      const { type, name } = span.span_data;
      const agent = type === "agent" ? String(name) : outerAgent;
      const calls = isModelSpan(span) ? (callsBySpan.get(span.id) ?? []) : [];
      for (const call of calls) call.agent = agent;
      return { span, calls, children: inReadingOrder(childrenOf(span.id, agent)) };
    });
  return childrenOf(undefined);
}

/** An agent's first turn starts before its input guardrails do, and then waits for them. */
function inReadingOrder(nodes: SpanNode[]): SpanNode[] {
  const firstCall = (among: SpanNode[]): number =>
    Math.min(...flatten(among).flatMap(({ calls }) => calls[0]?.number ?? []));
  const guardrails = nodes.filter(({ span }) => span.span_data.type === "guardrail");
  if (guardrails.length === 0) return nodes;
  const othersFirst = firstCall(nodes.filter((node) => !guardrails.includes(node)));
  const early = guardrails.filter((node) => firstCall([node]) < othersFirst);
  return [...early, ...nodes.filter((node) => !early.includes(node))];
}

function nodeFor(call: Call): SpanNode {
  const span = { id: `call-${call.number}`, trace_id: "", span_data: { type: "request" } };
  return { span, calls: [call], children: [] };
}

export function groupBy<Key, Item>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
