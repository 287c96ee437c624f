import { expect, test } from "vitest";
import { notesOnRun } from "../../grader/protocol/model-notes.ts";

test("a call that a run gave up is put down to a slow model, unless a guardrail ended the run", () => {
  const calls = [{ outcome: "answered" }, { outcome: "aborted" }];
  expect(notesOnRun({ calls, spans: [] }).join()).toContain("too slow");
  expect(notesOnRun({ calls, spans: [{ span_data: { triggered: true } }] })).toEqual([]);
  expect(notesOnRun({ calls: calls.slice(0, 1), spans: [] })).toEqual([]);
});
