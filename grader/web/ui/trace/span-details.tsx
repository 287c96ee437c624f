import type { VNode } from "preact";
import {
  isHandoffTool,
  labelOfSpan,
  NOT_IN_SPAN,
  searchOf,
  tokensOf,
} from "../../../services/trace/labels.ts";
import { type Call, flatten, type SpanNode, type Turn } from "../../../services/trace/turns.ts";
import { Fold, Json, Note, Verbatim } from "../design/parts.tsx";
import { Item, Marked, Part, SentRequest, SentTool } from "./sent-request.tsx";

interface SpanProps {
  node: SpanNode;
  turn: Turn;
}

export function SpanDetails({ node, turn }: SpanProps): VNode {
  const { kind, name, alarm } = labelOfSpan(node);
  const call = node.calls.at(-1);
  const exported = <Json value={node.span.span_data} />;
  return (
    <>
      <h4>{call ? `${call.agent ?? "Model"}, ${name}` : `${kind} ${name}`}</h4>
      {alarm && !call?.error && <Note tone="bad">{alarm}</Note>}
      {call && <CallDetails {...call} />}
      {kind === "function" && <FunctionDetails {...node} />}
      {kind === "handoff" && <HandoffDetails node={node} turn={turn} />}
      {!call && <Part title="The span, as it is exported">{exported}</Part>}
      {call && node.span.started_at && <Fold title="The span, as it is exported">{exported}</Fold>}
    </>
  );
}

function CallDetails(call: Call): VNode {
  const { body, usage, search, toolCalls, text, error, reason, notes = [] } = call;
  const facts = [typeof body.model === "string" && body.model, usage && tokensOf([call])];
  return (
    <>
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
      <Part title="Reply">
        {search && <Item label="search" text={searchOf(search)} />}
        {toolCalls.map(({ name, arguments: args }, index) => (
          <Item key={index} label="calls" name={name} text={args} />
        ))}
        {text !== undefined && <Verbatim>{text}</Verbatim>}
        {error && <Note tone="bad">{error}</Note>}
        {notes.map((note) => (
          <Note key={note} tone="fair">
            {note}
          </Note>
        ))}
        {reason && <p class="quiet">Why: {reason}</p>}
      </Part>
      <SentRequest {...call} />
    </>
  );
}

function FunctionDetails({ span }: SpanNode): VNode {
  const { input, output } = span.span_data;
  if (!input && !output) return <p class="quiet">Input and output are {NOT_IN_SPAN}.</p>;
  return (
    <>
      <Part title="Input">
        <Verbatim>{String(input)}</Verbatim>
      </Part>
      <Part title="Output">
        <Verbatim>
          <Marked text={String(output)} place="result" />
        </Verbatim>
      </Part>
    </>
  );
}

/** A handoff's span has only two names. What led there is in the model call just before it. */
function HandoffDetails({ node, turn }: SpanProps): VNode | null {
  const spans = flatten(turn.roots);
  const call = spans
    .slice(0, spans.indexOf(node))
    .flatMap(({ calls }) => calls)
    .findLast(({ agent }) => agent === node.span.span_data.from_agent);
  // A handoff that the learner has renamed looks like any other tool.
  const taken = call?.toolCalls.find(isHandoffTool) ?? call?.toolCalls.at(-1);
  const tool = call?.tools.find(({ name }) => name === taken?.name);
  if (!call || !taken || !tool) return null;
  return (
    <>
      <Part title={`The description that led here, in call ${call.number}`}>
        <SentTool {...tool} />
      </Part>
      <Part title="The model's arguments">
        <Verbatim>{taken.arguments}</Verbatim>
        {call.reason && <p class="quiet">Why: {call.reason}</p>}
      </Part>
    </>
  );
}
