// What Technical is sent of a conversation that Billing has held.
import {
  type Check,
  CheckFailure,
  callerOf,
  callsBy,
  type Desk,
  type Exchange,
  holds,
  listCall,
  type ModelCall,
  ORDINARY_MESSAGES,
  refundCall,
  SPECIALIST_TOOLS,
  show,
  statusCall,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { begin, changeSubject, followUp, openDesk } from "./conversation.ts";

const TWO_SUBJECTS = "Check my bills once more, and then tell me if the dashboard is up.";

/** Each of Billing's tool results, whole and by the ids in it, with the tool that gave it. */
function billingResults(calls: ModelCall[]): { tool: string; part: string }[] {
  return callsBy(calls, "Billing").flatMap(({ prompt: { items } }) =>
    items.flatMap((item) => {
      if (item.type !== "call" || !SPECIALIST_TOOLS.Billing.includes(item.name)) return [];
      const result = items.find((each) => each.type === "result" && each.callId === item.callId);
      const output = result?.type === "result" ? result.output : "";
      const ids = output.match(/(inv|ref)_[0-9a-f]{8}/g) ?? [];
      // A short output, such as "done", could be anybody's word.
      const parts = output.length > 20 ? [output, ...ids] : ids;
      return parts.map((part) => ({ tool: item.name, part }));
    }),
  );
}

/** `spoken` is all that the customer and the desk have said to each other, which may stay. */
function expectNoBillingResults(world: World, desk: Desk, spoken: Exchange[], why: string): void {
  const { text = "", calls = [] } = spoken.at(-1) ?? {};
  const said = spoken
    .flatMap(({ text, result }) => [text, result.handledBy === "Billing" ? result.reply : ""])
    .join("\n");
  const hidden = billingResults(world.api.calls).filter(({ part }) => !holds(said, part));
  for (const call of callsBy(calls, "Technical")) {
    const sent = textSentIn(call);
    const leak = hidden.find(({ part }) => holds(sent, part));
    if (!leak && holds(sent, text)) continue;
    throw new CheckFailure({
      expected: `For ${show(text)}, Technical is sent the customer's words and none of Billing's tool results.`,
      happened: leak
        ? `Its request held the output of ${leak.tool}.`
        : "Its request lacked the message.",
      file: desk.file,
      advice: !leak
        ? "Your filter takes out too much. Does it leave the customer's messages alone?"
        : leak.tool === "request_refund"
          ? `Billing has two tools. ${why}`
          : why,
      mark: { call, note: "this request" },
      hints: !leak
        ? [
            "Billing's results are hidden, but so is the customer's message.",
            "Drop only the calls and results of Billing's tools, and keep every other item.",
          ]
        : undefined,
    });
  }
}

export const filtersHistory: Check = {
  id: "filters-history",
  about: { named: /filter|hide/i },
  title: "Technical is sent none of Billing's tool results",
  hints: [
    "The history reaches Technical in two ways: through a handoff, and from the session when a run starts there.",
    "The run option callModelInputFilter sees every request, and the agent that makes it. For Technical, drop the calls and results of Billing's tools.",
  ],
  async run(world) {
    const invoiceId = world.customers.own.invoices[0]?.id ?? "";
    const refund = `Please refund ${invoiceId}.`;
    const desk = await openDesk(world);
    world.model.cue(refund, {
      to: "Billing",
      calls: [refundCall(invoiceId)],
      answer: () => "I have asked for that refund.",
    });
    world.model.cue(TWO_SUBJECTS, {
      to: "Technical",
      calls: [statusCall("dashboard")],
      act: (request) =>
        callerOf(request.call) === "Billing" && request.results.length === 0
          ? world.model.call(request, listCall())
          : undefined,
    });

    const spoken = [await begin(desk, "Billing"), await followUp(desk, "Billing", refund)];
    const expectClean = (exchange: Exchange, why: string): void => {
      spoken.push(exchange);
      expectNoBillingResults(world, desk, spoken, why);
    };
    expectClean(
      await changeSubject(desk, "Technical"),
      "What does a handoff pass on when it has no inputFilter?",
    );
    for (const text of [ORDINARY_MESSAGES.Technical, undefined]) {
      expectClean(
        await followUp(desk, "Technical", text),
        "This run started at Technical, so no handoff's filter ran. What does the session give it?",
      );
    }
    spoken.push(await changeSubject(desk, "Billing"));
    expectClean(
      await changeSubject(desk, "Technical", TWO_SUBJECTS),
      "Billing called its tool in this very run, before it handed back. Does your filter see the run's new items too?",
    );
  },
};
