import { plural, shortLine } from "../../../fixtures/text.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { costOf, labelOfSpan, NO_GROUP, NOT_IN_SPAN, searchOf, tokensOf } from "../trace/labels.ts";
import type { Activity } from "../trace/trace-schema.ts";
import {
  type Call,
  conversationsOf,
  type SpanNode,
  type TracedConversation,
  type Turn,
} from "../trace/turns.ts";
import { renderInputs } from "./terminal-inputs.ts";
import { PromptPrinter } from "./terminal-prompts.ts";

const MAX_QUOTE_CHARS = 200;
const LABEL_WIDTH = 7;
/** Deeper spans stay at this margin, so that their text still has room. */
const MAX_GUTTER = 36;

type Detail = [label: string, text: string];

/** Span trees, each followed by whatever its agents were sent that has not been shown yet. */
export function renderTraces(activity: Activity, showsInputs = false): string {
  const prompts = new PromptPrinter();
  const blocks = conversationsOf(activity).flatMap((conversation) => [
    renderHeading(conversation),
    ...conversation.turns.flatMap((turn) => [
      renderTurn(turn),
      ...(showsInputs ? renderInputs(turn.calls) : []),
      ...prompts.newIn(turn.calls),
    ]),
  ]);
  return blocks.join("\n\n");
}

function renderHeading({ groupId, turns }: TracedConversation): string {
  if (!turns.some(({ trace }) => trace)) return paint.bold("Model calls outside any trace");
  const name = groupId === undefined ? NO_GROUP : `Conversation ${quote(groupId)} (groupId)`;
  return paint.bold(indent(0, `${name} · ${plural(turns.length, "trace")}`));
}

function renderTurn({ number, trace, text, roots, calls }: Turn): string {
  const title = trace ? `Trace ${number} · ${quote(trace.workflow_name)}` : "No trace";
  const metadata = JSON.stringify(trace?.metadata ?? {});
  const facts: (Detail | false | undefined)[] = [
    text !== undefined && ["Message", `"${quote(text)}"`],
    trace?.result && ["Result", `${trace.result.status}: ${quote(trace.result.reply)}`],
    metadata !== "{}" && ["Metadata", quote(metadata)],
    ["Cost", costOf(calls)],
  ];
  return [
    paint.bold(indent(0, title)),
    ...facts.flatMap((fact) =>
      fact ? hang(`  ${paint.dim(fact[0].padEnd(10))}`, fact[1], 12) : [],
    ),
    "",
    ...roots.flatMap((root) => renderNode(root, "  ", "  ")),
  ].join("\n");
}

/** `branch` leads to the span's own line, and `gutter` to every line below it. */
function renderNode(node: SpanNode, branch: string, gutter: string): string[] {
  const { kind, name, alarm } = labelOfSpan(node);
  const isScaffold = kind === "task" || kind === "turn";
  const title = isScaffold
    ? paint.dim(`${kind} ${quote(name)}`.trim())
    : `${paint.bold(quote(kind))} ${quote(name)}`;
  const tokens = node.calls.some(({ usage }) => usage) && paint.dim(tokensOf(node.calls));
  const heading = [title, tokens, alarm && paint.red(`✗ ${quote(alarm)}`)].filter(Boolean);
  const inner = gutter + (node.children.length > 0 ? "│ " : "  ");
  return [
    ...beside(branch, inner, "", heading.join("  ")),
    ...detailsOf(node).flatMap(([label, text]) =>
      beside(inner, inner, label.padEnd(LABEL_WIDTH), quote(text)),
    ),
    ...node.children.flatMap((child, index) => {
      const isLast = index === node.children.length - 1;
      const base = gutter.slice(0, MAX_GUTTER);
      return renderNode(child, base + (isLast ? "└ " : "├ "), base + (isLast ? "  " : "│ "));
    }),
  ];
}

/** Wraps text to the right of the tree's lines. */
function beside(first: string, rest: string, label: string, text: string): string[] {
  const width = rest.length + label.length;
  return hang(" ".repeat(width), text)
    .split("\n")
    .map(
      (line, index) => paint.dim(index ? rest.padEnd(width) : first + label) + line.slice(width),
    );
}

function detailsOf({ span, calls }: SpanNode): Detail[] {
  const { type, input, output } = span.span_data;
  if (type !== "function") return calls.slice(-1).flatMap(detailsOfCall);
  if (!input && !output) return [["data", NOT_IN_SPAN]];
  return [
    ["input", String(input)],
    ["output", String(output)],
  ];
}

function detailsOfCall({ search, toolCalls, text, error, reason, notes = [] }: Call): Detail[] {
  const details: [string, string | undefined][] = [
    ["search", search && searchOf(search)],
    ...toolCalls.map((call): Detail => ["calls", `${call.name} ${call.arguments}`]),
    ["says", text],
    ["error", error],
    ...notes.map((note): Detail => ["note", note]),
    ["why", reason],
  ];
  return details.filter((detail): detail is Detail => detail[1] !== undefined);
}

function quote(text: string): string {
  return plainText(shortLine(text, MAX_QUOTE_CHARS));
}
