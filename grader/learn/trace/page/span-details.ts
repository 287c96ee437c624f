import { plural } from "../../../../fixtures/text.ts";
import { type Html, type HtmlValue, html } from "../../../report/html.ts";
import { type Place, splitSdkText } from "../sdk-text.ts";
import type { SavedItem } from "../trace-schema.ts";
import { type Call, newestMessageIndex, type SpanNode } from "../turns.ts";
import { isHandoffTool, labelOfSpan, NOT_IN_SPAN, searchOf, tokensOf } from "../wording.ts";

/** Longer history is folded, so that the newest message stays in sight. */
const MAX_UNFOLDED_ITEMS = 4;

export function renderSpanDetails(node: SpanNode): Html {
  const { span, calls } = node;
  const { kind, name, alarm } = labelOfSpan(node);
  const call = calls.at(-1);
  const exported = JSON.stringify(span.span_data, null, 2);
  const title = call ? `${call.agent ?? "Model"}, ${name}` : `${kind} ${name}`;
  return html`<h4>${title}</h4>
    ${alarm && !call?.error && html`<p class="alarm">${alarm}</p>`}
    ${call && renderCall(call)}
    ${kind === "function" && renderFunction(node)}
    ${
      call
        ? span.started_at && folded("The span, as it is exported", block(exported))
        : part("The span, as it is exported", block(exported))
    }`;
}

function renderFunction({ span: { span_data } }: SpanNode): HtmlValue {
  const { input, output } = span_data;
  if (!input && !output) return html`<p class="quiet">Input and output are ${NOT_IN_SPAN}.</p>`;
  return [part("Input", block(String(input))), part("Output", block(String(output), "result"))];
}

function renderCall(call: Call): Html {
  const { body, instructions, tools, outputSchema, vectorStoreIds, usage } = call;
  const facts = [typeof body.model === "string" && body.model, usage && tokensOf([call])];
  const hosted =
    vectorStoreIds.length > 0 &&
    item("hosted tool", "file_search", block(vectorStoreIds.join("\n")));
  return html`<p class="quiet">${facts.filter(Boolean).join(" · ")}</p>
    ${part("Reply", renderReply(call))}
    ${(tools.length > 0 || hosted) && part("Tools and handoffs sent", [tools.map(renderTool), hosted])}
    ${part("Instructions sent", block(instructions || "(none)", "instructions"))}
    ${part("Input sent", renderInput(call))}
    ${outputSchema && folded("Output type", block(JSON.stringify(outputSchema, null, 2)))}
    ${folded("The request's body, as JSON", block(JSON.stringify(body, null, 2)))}`;
}

function renderReply({ search, toolCalls, text, error, reason }: Call): HtmlValue {
  return [
    search && item("search", "", block(searchOf(search))),
    toolCalls.map((call) => item("calls", marked(call.name, "name"), block(call.arguments))),
    text !== undefined && block(text),
    error && html`<p class="alarm">${error}</p>`,
    reason && html`<p class="why">Why: ${reason}</p>`,
  ];
}

function renderTool(tool: Call["tools"][number]): Html {
  const copy = html`<button type="button" class="copy" aria-live="polite">Copy description</button>`;
  return item(
    isHandoffTool(tool) ? "handoff" : "tool",
    [marked(tool.name, "name"), tool.description && copy],
    [
      block(tool.description || "(no description)", "description"),
      folded("Parameters", block(JSON.stringify(tool.parameters, null, 2))),
    ],
  );
}

function renderInput(call: Call): HtmlValue {
  const items = call.items.map(renderItem);
  const history = items.splice(0, Math.max(0, newestMessageIndex(call)));
  const isLong = history.length > MAX_UNFOLDED_ITEMS;
  return [isLong ? folded(`History: ${plural(history.length, "item")}`, history) : history, items];
}

function renderItem(sent: SavedItem): Html {
  if (sent.type === "message") return item(sent.role, "", block(sent.text));
  if (sent.type === "call") return item("call", marked(sent.name, "name"), block(sent.arguments));
  return item("result", "", block(sent.output, "result"));
}

function item(role: string, name: HtmlValue, body: HtmlValue): Html {
  return html`<div class="item"><div class="item-head"><span class="role">${role}</span>${name}</div>${body}</div>`;
}

function part(heading: string, body: HtmlValue): Html {
  return html`<h5>${heading}</h5>${body}`;
}

function folded(heading: string, body: HtmlValue): Html {
  return html`<details><summary>${heading}</summary>${body}</details>`;
}

function block(text: string, place?: Place): Html {
  return html`<div class="text">${place ? marked(text, place) : text}</div>`;
}

function marked(text: string, place: Place): HtmlValue {
  return splitSdkText(text, place).map((part) =>
    part.sdkNote ? html`<mark title="${part.sdkNote}">${part.text}</mark>` : part.text,
  );
}
