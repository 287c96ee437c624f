import type { DeskPart, DeskWire } from "../../protocol/jobs.ts";
import { isModelSpan } from "./activity.ts";
import { withImpliedSpans } from "./implied-spans.ts";
import type { Activity, SavedSpan } from "./trace-schema.ts";

export interface DeskNode extends DeskPart {
  id: string;
  state: "idle" | "active" | "done" | "failed";
}

export interface DeskGraph {
  nodes: DeskNode[];
  edges: { from: string; to: string; isTaken: boolean }[];
}

const MESSAGE: DeskPart = { kind: "message", name: "Message" };
const KINDS: Record<string, DeskPart["kind"]> = {
  agent: "agent",
  function: "tool",
  guardrail: "guardrail",
};

/** The wires that a run has shown, whether it took them or not. */
export function wiresOf(activity: Activity): DeskWire[] {
  const { spans } = withImpliedSpans(activity);
  return [...wiresOffered(spans), ...wiresTaken(spans)];
}

/** A run that goes on after a decision starts where it paused, and not where a message enters. */
export function ofResumedRun(wires: DeskWire[]): DeskWire[] {
  return wires.filter(([from]) => from.kind !== "message");
}

/**
 * The desk's parts, lit by one message's spans. `known` is what its code and earlier runs have shown.
 * Once the message is over, a span that never ended has failed.
 */
export function graphOf(
  known: DeskWire[],
  activity: Activity,
  isOver: boolean,
  isResumed = false,
): DeskGraph {
  const { spans } = withImpliedSpans(activity);
  const taken = isResumed ? ofResumedRun(wiresTaken(spans)) : wiresTaken(spans);
  const wires = [...known, ...wiresOffered(spans), ...taken];
  const guarded = new Set(
    wires.filter(([from]) => from.kind === "guardrail").map(([, to]) => idOf(to)),
  );
  const takenIds = new Set(taken.map((wire) => wire.map(idOf).join()));
  const edges = new Map<string, DeskGraph["edges"][number]>();
  const nodes = new Map<string, DeskNode>();
  for (const wire of wires) {
    const [from, to] = wire.map(idOf) as [string, string];
    const isTaken = takenIds.has(`${from},${to}`);
    // A message reaches a guarded agent through its guardrail, unless this run shows otherwise.
    if (wire[0].kind === "message" && guarded.has(to) && !isTaken) continue;
    const isHeldBack = wire[0].kind === "guardrail" && stateOf(wire[1], spans, isOver) === "idle";
    edges.set(`${from},${to}`, { from, to, isTaken: isTaken && !isHeldBack });
    for (const part of wire)
      nodes.set(idOf(part), { ...part, id: idOf(part), state: stateOf(part, spans, isOver) });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

/** The tools and handoffs that the agents of a run had, whether it used them or not. */
function wiresOffered(spans: SavedSpan[]): DeskWire[] {
  return spans.flatMap((span) => {
    const from = partOf(span);
    const { tools, handoffs } = span.span_data;
    const to = (kind: DeskPart["kind"], names: unknown): DeskWire[] =>
      from && Array.isArray(names) ? names.map((name) => [from, { kind, name: String(name) }]) : [];
    return [...to("agent", handoffs), ...to("tool", tools)];
  });
}

function wiresTaken(spans: SavedSpan[]): DeskWire[] {
  const handedTo = new Set(spans.map(({ span_data }) => span_data.to_agent));
  return spans.flatMap((span): DeskWire[] => {
    const { type, from_agent, to_agent } = span.span_data;
    const agent = (name: unknown): DeskPart => ({ kind: "agent", name: String(name) });
    if (type === "handoff") return to_agent ? [[agent(from_agent), agent(to_agent)]] : [];
    const part = partOf(span);
    const owner = ownerOf(span, spans);
    const ownerPart = owner && partOf(owner);
    if (!part || (part.kind === "agent" && handedTo.has(part.name))) return [];
    if (ownerPart && isInputGuardrail(span, spans))
      return [
        [MESSAGE, part],
        [part, ownerPart],
      ];
    const isGuarded = spans.some(
      (other) => isInputGuardrail(other, spans) && ownerOf(other, spans) === span,
    );
    return isGuarded && !ownerPart ? [] : [[ownerPart ?? MESSAGE, part]];
  });
}

/** One that starts before any of its agent's model calls has ended. */
function isInputGuardrail(span: SavedSpan, spans: SavedSpan[]): boolean {
  if (span.span_data.type !== "guardrail") return false;
  const owner = ownerOf(span, spans);
  return !spans.some(
    (other) =>
      isModelSpan(other) &&
      other.ended_at &&
      other.ended_at <= (span.started_at ?? "") &&
      ownerOf(other, spans) === owner,
  );
}

/** The nearest agent, tool or guardrail around a span. */
function ownerOf({ parent_id }: SavedSpan, spans: SavedSpan[]): SavedSpan | undefined {
  const parent = spans.find(({ id }) => id === parent_id);
  return !parent || partOf(parent) ? parent : ownerOf(parent, spans);
}

function stateOf(part: DeskPart, spans: SavedSpan[], isOver: boolean): DeskNode["state"] {
  if (part.kind === "message") return spans.length > 0 ? "done" : "idle";
  const span = spans.findLast(
    (one) => KINDS[one.span_data.type] === part.kind && one.span_data.name === part.name,
  );
  if (!span) return "idle";
  // An agent's span is open while its guardrail runs, although its model has not been called.
  const inner = spans.filter((other) => ownerOf(other, spans) === span);
  const isHeldBack =
    inner.some((other) => other.span_data.type === "guardrail") && !inner.some(isModelSpan);
  if (isHeldBack) return "idle";
  if (span.error || span.span_data.triggered) return "failed";
  if (span.ended_at) return "done";
  return isOver ? "failed" : "active";
}

function partOf({ span_data }: SavedSpan): DeskPart | undefined {
  const kind = KINDS[span_data.type];
  return kind && { kind, name: String(span_data.name) };
}

function idOf({ kind, name }: DeskPart): string {
  return `${kind}:${name}`;
}
