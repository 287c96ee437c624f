import type * as RawLoop from "../../course/labs/raw-loop.ts";
import {
  answerOf,
  CheckFailure,
  expectServedUsage,
  type ModelCall,
  plural,
  show,
} from "../../toolbox/index.ts";
import { RUN_FILE } from "./runs.ts";

/** The kinds of a run's items, in order: "function_call, function_call_output, message". */
export function kindsOf(items: unknown): string {
  if (!Array.isArray(items)) return show(items);
  const kinds = items.map((item) => item?.type ?? `a ${item?.role} item`);
  return kinds.filter((kind) => kind !== "reasoning").join(", ") || "nothing";
}

function kindsAddedBy({ decision }: ModelCall): string[] {
  const reply = decision?.reply;
  if (reply?.type !== "calls") return ["message"];
  return [
    ...(reply.text ? ["message"] : []),
    ...reply.calls.map(() => "function_call"),
    ...reply.calls.map(() => "function_call_output"),
  ];
}

/** Sees that a result tells the truth about the requests that it came from. */
export function expectResult(result: RawLoop.RunResult, calls: ModelCall[]): void {
  const answer = answerOf(calls.at(-1));
  if (answer === undefined || result.finalOutput !== answer) {
    throw new CheckFailure({
      expected: "The run goes on until the model answers in text, and that is its finalOutput.",
      happened: `After ${plural(calls.length, "request")}, finalOutput was ${show(result.finalOutput)}.`,
      file: RUN_FILE,
      advice:
        "Only a reply with no function_call ends the run. Its text is in its message item's `content`.",
    });
  }
  const kinds = calls.flatMap(kindsAddedBy).join(", ");
  if (kindsOf(result.newItems) !== kinds) {
    throw new CheckFailure({
      expected: `newItems holds, in order: ${kinds}.`,
      happened: `It held: ${kindsOf(result.newItems)}.`,
      file: RUN_FILE,
      advice:
        "It is each reply's items, then your answers to its calls, without the user's message.",
      hints: [
        "The run reaches its answer. Only `newItems` is wrong.",
        "Add each reply's whole `output` to it, and then your function_call_output items. Leave out the user's message.",
      ],
    });
  }
  const advice = "Each reply reports its own usage only. Add them up, from zero for each run.";
  expectServedUsage(result.usage, calls, { subject: "The run's usage", file: RUN_FILE, advice });
}
