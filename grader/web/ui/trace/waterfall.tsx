import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { count, isHandoffTool, labelOfSpan } from "../../../services/trace/labels.ts";
import type { TraceFile } from "../../../services/trace/trace-schema.ts";
import { type SpanNode, type Turn, totalsOf } from "../../../services/trace/turns.ts";
import { Icon } from "../design/icon.tsx";
import { Badge, Note } from "../design/parts.tsx";
import { SpanDetails } from "./span-details.tsx";

const MAX_DEPTH = 12;
/** In per cent, so that a span of no length can still be seen. */
const MIN_BAR_WIDTH = 1.5;

interface Row {
  node: SpanNode;
  depth: number;
}

interface Period {
  start: number;
  end: number;
}

interface WaterfallProps {
  turn: Turn;
  call?: number;
  mark?: NonNullable<TraceFile["failure"]>["mark"];
}

/** A turn's spans as a list of tabs, beside the details of the chosen one. */
export function Waterfall({ turn, call, mark }: WaterfallProps): VNode {
  const rows = rowsOf(turn.roots, 0);
  const indexOfCall = (wanted?: number): number =>
    rows.findIndex(({ node }) => node.calls.some(({ number }) => number === wanted));
  const [asked, atFault] = [indexOfCall(call), indexOfCall(mark?.call)];
  const [chosen, choose] = useState(asked < 0 ? firstToRead(rows) : asked);
  const list = useRef<HTMLDivElement>(null);
  const tabAt = (index: number): HTMLElement | undefined =>
    list.current?.children[index] as HTMLElement | undefined;
  useEffect(() => tabAt(asked)?.focus(), [asked]);

  const shown = rows[chosen];
  if (!shown) return <p class="turn-head quiet">This trace has no spans.</p>;
  const onKeyDown = (event: KeyboardEvent): void => {
    const moves = { ArrowUp: chosen - 1, ArrowDown: chosen + 1, Home: 0, End: rows.length - 1 };
    const next = tabAt(moves[event.key as keyof typeof moves]);
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  const whole = periodOf(rows);
  const idOf = (index: number): string => `span-${turn.number}-${index}`;
  return (
    <div class="split">
      <div
        ref={list}
        class="waterfall"
        role="tablist"
        aria-orientation="vertical"
        aria-label={`Spans of message ${turn.number}`}
        onKeyDown={onKeyDown}
      >
        {rows.map((row, index) => (
          <button
            key={idOf(index)}
            id={idOf(index)}
            type="button"
            role="tab"
            aria-selected={index === chosen}
            tabIndex={index === chosen ? 0 : -1}
            data-kind={labelOfSpan(row.node).kind}
            data-at-fault={index === atFault ? "" : undefined}
            onFocus={() => choose(index)}
            onClick={() => choose(index)}
          >
            <Label {...row} isAtFault={index === atFault} />
            <Bar node={row.node} whole={whole} />
          </button>
        ))}
      </div>
      <div class="panels">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the panel scrolls, so the keyboard must reach it. */}
        <div key={chosen} class="stack" role="tabpanel" aria-labelledby={idOf(chosen)} tabIndex={0}>
          {chosen === atFault && <Note tone="bad">At fault: {mark?.note}</Note>}
          <SpanDetails node={shown.node} turn={turn} />
        </div>
      </div>
    </div>
  );
}

function Label({ node, depth, isAtFault }: Row & { isAtFault: boolean }): VNode {
  const { kind, name, alarm } = labelOfSpan(node);
  const { inputTokens } = totalsOf(node.calls);
  return (
    <span class="label" style={{ "--depth": Math.min(depth, MAX_DEPTH) }}>
      <b>{kind}</b> <span class="name">{name}</span>
      {inputTokens > 0 && <small class="quiet">{count(inputTokens)} in</small>}
      {alarm && <Icon name="failed" tone="bad" label={alarm} />}
      {isAtFault && <Badge tone="bad">at fault</Badge>}
    </span>
  );
}

function Bar({ node: { span }, whole }: { node: SpanNode; whole: Period }): VNode | null {
  if (!span.started_at) return null;
  const start = Date.parse(span.started_at);
  const end = span.ended_at ? Date.parse(span.ended_at) : whole.end;
  const share = (ms: number): number => (100 * ms) / Math.max(1, whole.end - whole.start);
  const width = Math.max(share(end - start), MIN_BAR_WIDTH);
  const left = Math.min(share(start - whole.start), 100 - width);
  return (
    <>
      <span class="bar">
        <i style={{ marginLeft: `${left}%`, width: `${width}%` }} />
      </span>
      <small class="time quiet">{span.ended_at ? `${count(end - start)} ms` : "open"}</small>
    </>
  );
}

function rowsOf(nodes: SpanNode[], depth: number): Row[] {
  return nodes.flatMap((node) => [{ node, depth }, ...rowsOf(node.children, depth + 1)]);
}

function periodOf(rows: Row[]): Period {
  const times = rows
    .flatMap(({ node: { span } }) => [span.started_at, span.ended_at])
    .flatMap((time) => (time ? Date.parse(time) : []))
    .sort((a, b) => a - b);
  return { start: times[0] ?? 0, end: times.at(-1) ?? 0 };
}

/** The call that failed, else the agent that did, else the call that chose a specialist. */
function firstToRead(rows: Row[]): number {
  // A tripped guardrail is an error of its agent's too, but the classifier's call says more.
  const isBlocked = rows.some(({ node }) => node.span.span_data.triggered);
  const wishes: ((node: SpanNode) => unknown)[] = [
    ({ calls }) => calls.at(-1)?.error,
    ({ span }) => span.span_data.type === "agent" && span.error && !isBlocked,
    ({ calls }) => calls[0]?.tools.some(isHandoffTool),
    ({ calls }) => calls.length > 0,
  ];
  const found = wishes.map((wish) => rows.findIndex(({ node }) => wish(node)));
  return found.find((index) => index >= 0) ?? 0;
}
