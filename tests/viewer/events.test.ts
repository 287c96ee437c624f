import { expect, test } from "vitest";
import { applyChanges, changesBetween } from "../../grader/services/conversation/changes.ts";
import {
  joinParts,
  splitParts,
  trimParts,
} from "../../grader/services/conversation/conversation-trace.ts";
import { eventsOf, unfinishedTools } from "../../grader/services/trace/events.ts";
import { graphOf } from "../../grader/services/trace/graph.ts";
import { turnsOf } from "../../grader/services/trace/turns.ts";

const span = (id, parent_id, span_data, ended_at = "1") => ({
  ...{ id, parent_id, span_data, ended_at },
  ...{ trace_id: "t", started_at: "0" },
});
const call = (spanId, more) => ({ spanId, items: [], tools: [], toolCalls: [], ...more });
const TRIAGE = span("a", null, { type: "agent", name: "Triage", tools: ["file_search"] });
const RESPONSE = span("r", "a", { type: "response" });
const statesOf = (activity, isOver) =>
  Object.fromEntries(graphOf([], activity, isOver).nodes.map(({ name, state }) => [name, state]));

test("a handoff that the model only asked for is not shown as one", () => {
  const toolCalls = [{ name: "transfer_to_Billing", arguments: "{}" }];
  const activity = { traces: [], spans: [TRIAGE, RESPONSE], calls: [call("r", { toolCalls })] };
  expect(eventsOf(activity, 10).map(({ kind }) => kind)).toEqual(["asked"]);

  activity.spans.push(
    span("h", "a", { type: "handoff", from_agent: "Triage", to_agent: "Billing" }),
  );
  expect(eventsOf(activity, 10)).toMatchObject([{ kind: "handoff", text: "Triage → Billing" }]);
});

test("a run that goes on after a decision draws no edge from the message", () => {
  const activity = { traces: [], spans: [TRIAGE, RESPONSE], calls: [call("r")] };
  const starts = (isResumed) =>
    graphOf([], activity, true, isResumed).edges.map(({ from }) => from);
  expect(starts(false)).toContain("message:Message");
  expect(starts(true)).toEqual(["agent:Triage"]);
});

test("a hosted search lights its node", () => {
  const searched = (search) => ({
    traces: [],
    spans: [TRIAGE, RESPONSE],
    calls: [call("r", { search })],
  });
  expect(statesOf(searched(undefined), true).file_search).toBe("idle");
  expect(statesOf(searched({ query: "keys", filenames: [] }), true).file_search).toBe("done");
});

test("a tool that never returned is active during the run, and failed after it", () => {
  const hung = span("f", "a", { type: "function", name: "list_invoices" }, null);
  const activity = { traces: [], spans: [TRIAGE, RESPONSE, hung], calls: [] };
  expect([false, true].map((isOver) => statesOf(activity, isOver).list_invoices)).toEqual([
    "active",
    "failed",
  ]);
  expect(unfinishedTools(activity)).toEqual(["list_invoices"]);
});

test("a very long chat keeps its newest messages' traces, each whole and in its place", () => {
  const parts = Array.from({ length: 150 }, (_, turn) => {
    const spans = [1, 2, 3].map((call) => ({ id: `${turn}/${call}`, trace_id: `t${turn}` }));
    return { traces: [{ id: `t${turn}` }], spans, calls: spans.map(({ id }) => ({ spanId: id })) };
  });
  const saved = joinParts(trimParts(parts));
  expect([saved.traces.length, saved.spans.length, saved.calls.length]).toEqual([133, 399, 399]);
  expect(splitParts(saved, 150).slice(17)).toMatchObject(parts.slice(17));
});

test("a run that resumes under its paused run's trace id is counted once, after a restart too", () => {
  const parts = ["paused", "resumed"].map((id) => ({
    traces: [{ id: "t" }],
    spans: [span(id, null, { type: "response" })],
    calls: [call(id)],
  }));
  const callsOf = (activity) =>
    turnsOf(activity).map(({ calls }) => calls.map((one) => one.spanId));
  const saved = joinParts(parts);
  expect(callsOf(saved)).toEqual([["paused"], ["resumed"]]);
  expect(splitParts(saved, 2).map(callsOf)).toEqual([[["paused"]], [["resumed"]]]);

  const ofOneCheck = (field) => parts.flatMap((part) => part[field]);
  expect(
    callsOf({
      traces: ofOneCheck("traces"),
      spans: ofOneCheck("spans"),
      calls: ofOneCheck("calls"),
    }),
  ).toEqual([["paused", "resumed"]]);
});

test("the changes of each message give the tables back as they were after it", () => {
  const states = [
    { a: [1] },
    { a: [1, 2], b: [{ x: 1 }] },
    { a: [2], b: [{ x: 2 }] },
    { a: [], b: [{ x: 2 }] },
  ];
  const changes = states.map((state, index) => changesBetween(states[index - 1] ?? {}, state));
  expect(states.map((_, index) => applyChanges(changes.slice(0, index + 1)))).toEqual(states);
  expect(changes[1].a.added).toEqual([2]);
});
