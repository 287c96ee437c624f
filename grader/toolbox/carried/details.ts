import type { Specialist } from "../../../fixtures/acme/messages.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { plural } from "../../../fixtures/text.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { Desk, Exchange } from "../desk/desk.ts";
import { callsBy, deskCalls, inputTokensOf, toolCallsOf } from "../evidence/model-calls.ts";

/** An answered message comes with its own routing record, and its own usage. */
export function expectRunDetails(desk: Desk, exchange: Exchange, specialist: Specialist): void {
  expectRouting(desk, exchange, specialist);
  expectUsage(desk, exchange);
}

function expectRouting(desk: Desk, exchange: Exchange, specialist: Specialist): void {
  const { routing } = exchange.result;
  const records = Array.isArray(routing) ? routing : [];
  if (records.length === 1 && records[0]?.to === specialist) return;
  const expected = `routing holds one record, of the handoff to ${specialist}, for ${show(exchange.text)}.`;
  const [taken] = toolCallsOf(callsBy(exchange.calls, "Triage").at(-1));
  if (records.length === 0 && taken?.arguments === "{}") {
    throw new CheckFailure({
      expected,
      happened: `routing was ${show(routing)}, and ${taken.name} took no arguments.`,
      file: desk.file,
      advice:
        "Step 3's handoffs ask for a reason, and record it. Has a plain one replaced this one?",
      hints: [
        "A bare agent or a new handoff(agent) has no inputType and no onHandoff, so it records nothing.",
        "Keep step 3's handoff. To lead it to another agent, copy it with route.clone({ agent }).",
      ],
    });
  }
  throw new CheckFailure({
    expected,
    happened: `routing was ${show(routing)}${callsBy(exchange.calls, "Triage").length > 0 ? "" : ", and Triage was never asked"}.`,
    file: desk.file,
    advice:
      records.length > 1
        ? "Is the routing list, or the whole context, shared between messages?"
        : "Step 3's handoffs write to the routing list of the context that the run was given.",
    hints:
      records.length > 1
        ? [
            "The answer is right, but `routing` also holds the records of other messages.",
            "Create the context, with routing: [], inside handleSupportMessage.",
          ]
        : [
            "The answer is right. Only `routing` is wrong.",
            "Return the `routing` of the same context object that you passed to the run.",
          ],
  });
}

function expectUsage(desk: Desk, { text, result, calls }: Exchange): void {
  // Counting the classifier rightly is a stretch goal: here it may be left out, or added twice.
  const least = deskCalls(calls);
  const most = [...calls, ...callsBy(calls, "classifier")];
  const { requests = 0, inputTokens = 0 } = result.usage ?? {};
  const fits = (value: number, measure: (calls: ModelCall[]) => number): boolean =>
    value >= measure(least) && value <= measure(most);
  if (fits(requests, ({ length }) => length) && fits(inputTokens, inputTokensOf)) return;
  throw new CheckFailure({
    expected: `usage is that of the run for ${show(text)}, whose agents made ${plural(least.length, "request")} with ${inputTokensOf(least)} input tokens, the classifier aside.`,
    happened: result.usage
      ? `usage had ${show({ requests: result.usage.requests, inputTokens: result.usage.inputTokens })}.`
      : `usage was ${show(result.usage)}.`,
    file: desk.file,
    advice: "The run's state adds up the usage of all its model calls.",
    hints: [
      "The answer and the routing are right. Only `usage` is wrong.",
      "Set it to result.state.usage.",
    ],
  });
}
