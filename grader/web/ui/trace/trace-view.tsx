import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { plural, shortLine } from "../../../../fixtures/text.ts";
import { costOf, count, NO_GROUP } from "../../../services/trace/labels.ts";
import type { TracePage } from "../../../services/trace/page-data.ts";
import {
  conversationsOf,
  type TracedConversation,
  type Turn,
  totalsOf,
} from "../../../services/trace/turns.ts";
import { Finding } from "../design/finding.tsx";
import { Badge, Button, Empty, Figures, type Tone, withCode } from "../design/parts.tsx";
import { TokenPlot } from "./token-plot.tsx";
import { Waterfall } from "./waterfall.tsx";

const MAX_TITLE_CHARS = 160;
const STATUS_TONES: Record<string, Tone> = { answered: "good", unavailable: "bad" };

interface TraceProps {
  page: TracePage;
  /** The model call to open at. By default it is the one at fault. */
  call?: number;
  /** Scrolls to the newest message. */
  opensAtEnd?: boolean;
}

export function TraceView(props: TraceProps): VNode {
  const { page, call = page.failure?.mark?.call, opensAtEnd } = props;
  const conversations = conversationsOf(page);
  const last = page.sizes.length;
  useEffect(() => {
    if (opensAtEnd && last > 1) document.getElementById(`turn-${last}`)?.scrollIntoView();
  }, [opensAtEnd, last]);
  return (
    <div class="trace">
      <Header {...page} />
      {page.failure && <Failure {...page.failure} />}
      {conversations.map((conversation) => (
        <ConversationView key={conversation.groupId} {...{ conversation, page, call }} />
      ))}
      {conversations.length === 0 && (
        <Empty title="No trace was started, and no model was called." />
      )}
    </div>
  );
}

export function StatusBadge({ status }: { status?: string }): VNode | null {
  return status ? <Badge tone={STATUS_TONES[status] ?? "fair"}>{status}</Badge> : null;
}

function Header({ title, savedAt, isLive, traces, calls }: TracePage): VNode {
  const { requests, inputTokens, cachedTokens, outputTokens } = totalsOf(calls);
  const when = `${savedAt.slice(0, 16).replace("T", " ")} UTC`;
  return (
    <header>
      <div>
        <p class="eyebrow">
          Agents Workbook · {isLive ? "live model" : "fake model"} · {when}
        </p>
        <h1>{title}</h1>
        <p class="quiet">
          <mark>Marked text</mark> was written by the SDK, and not by you. <kbd>↑</kbd> <kbd>↓</kbd>{" "}
          move between spans.
        </p>
      </div>
      <Figures
        figures={[
          ["Traces", count(traces.length)],
          ["Model calls", count(requests)],
          ["Input tokens", count(inputTokens)],
          ["Cached", count(cachedTokens)],
          ["Output tokens", count(outputTokens)],
        ]}
      />
    </header>
  );
}

function Failure(failure: NonNullable<TracePage["failure"]>): VNode {
  const showMarked = (): void => {
    const row = document.querySelector<HTMLElement>("[data-at-fault]");
    row?.click();
    row?.focus();
  };
  return (
    <section class="card stack failure" aria-label="Why the check failed">
      <Finding {...failure} />
      {failure.look && <p class="lines quiet">{withCode(failure.look)}</p>}
      {failure.mark && (
        <div>
          <Button icon="next" onClick={showMarked}>
            Show call {failure.mark.call}, which is at fault
          </Button>
        </div>
      )}
    </section>
  );
}

function ConversationView(props: TraceProps & { conversation: TracedConversation }): VNode {
  const { conversation, page, call } = props;
  const { groupId, turns } = conversation;
  const isTraced = turns.some(({ trace }) => trace);
  const ungrouped = isTraced ? NO_GROUP : "Model calls outside any trace";
  const sizes = turns.flatMap(({ number }) => page.sizes[number - 1] ?? []);
  return (
    <section class="stack">
      <h2>
        {groupId === undefined ? ungrouped : "Conversation "}
        {groupId && <code>{groupId}</code>}{" "}
        <small class="quiet">{plural(turns.length, isTraced ? "trace" : "message")}</small>
      </h2>
      {/* For one message, the plot is only worth its room beside a budget, and not above a failure. */}
      {(turns.length > 1 || (page.historyBudget !== undefined && !page.failure)) && (
        <div class="card overview">
          <nav aria-label={`Messages of ${groupId ?? ungrouped}`}>
            {turns.map((turn) => (
              <TurnLink key={turn.number} {...turn} />
            ))}
          </nav>
          <TokenPlot sizes={sizes} budget={page.historyBudget} />
        </div>
      )}
      {turns.map((turn) => (
        <article key={turn.number} class="card turn" id={`turn-${turn.number}`}>
          <TurnHead {...turn} />
          <Waterfall turn={turn} call={call} mark={page.failure?.mark} />
        </article>
      ))}
    </section>
  );
}

function TurnLink(turn: Turn): VNode {
  const go = (): void =>
    document.querySelector<HTMLElement>(`#turn-${turn.number} [aria-selected=true]`)?.focus();
  return (
    <button type="button" onClick={go}>
      <span class="number">{turn.number}</span>
      <span class="clip">{titleOf(turn)}</span>
      <StatusBadge status={turn.trace?.result?.status} />
    </button>
  );
}

function TurnHead(turn: Turn): VNode {
  const { number, trace, calls } = turn;
  const metadata = JSON.stringify(trace?.metadata ?? {});
  const facts = [trace?.workflow_name ?? "No trace", costOf(calls), metadata !== "{}" && metadata];
  return (
    <div class="turn-head">
      <h3>
        <span class="number">{number}</span>
        <span class="lines">{titleOf(turn)}</span>
        <StatusBadge status={trace?.result?.status} />
      </h3>
      {trace?.result && <p class="lines reply">{trace.result.reply}</p>}
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}

function titleOf({ text, trace }: Turn): string {
  return shortLine(text ?? trace?.workflow_name ?? "No message", MAX_TITLE_CHARS);
}
