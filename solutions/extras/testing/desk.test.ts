import { MemorySession } from "@openai/agents";
import type { Cue, ModelCall, ModelRequest, Turn } from "agents-workbook/testing";
import { expect, test } from "agents-workbook/testing/vitest";
import { BILLING, CLASSIFIER, send, TestDb, toBilling } from "./support";

/** Planted in errors. Nothing else can be its source. */
const SECRET = "ledger_7f3a91";

/** A model that repeats what its tools told it, as a real one would. */
function retell({ results }: ModelRequest): Turn {
  return { say: results.map(({ output }) => output).join("\n") };
}

function listing(): Cue[] {
  return toBilling([{ call: "list_invoices" }, retell]);
}

function refunding(invoiceId: string, reason = "Charged twice"): Cue[] {
  return toBilling([{ call: "request_refund", args: { invoiceId, reason } }, retell]);
}

/** Triage's and Billing's requests. The classifier has no tools. */
function agentCalls(calls: ModelCall[]): ModelCall[] {
  return calls.filter(({ prompt }) => prompt.tools.length > 0);
}

test("a paid invoice is refunded", async ({ openai }) => {
  const db = new TestDb();
  openai.cue(...refunding("inv_ada_paid"));

  const { status } = await send("Please refund my last invoice.", { db });

  expect(status).toBe("answered");
  expect(db.refunds).toMatchObject([{ customerId: "cus_ada", invoiceId: "inv_ada_paid" }]);
});

test.for(["inv_bob_paid", "inv_unknown", "inv_ada_open", "inv_ada_refunded"])(
  "Ada gets no refund of %s",
  async (invoiceId, { openai }) => {
    const db = new TestDb();
    openai.cue(...refunding(invoiceId));

    await send(`Please refund ${invoiceId}.`, { db });

    // An empty table proves nothing unless the tool has run.
    expect(openai).toHaveToolResult("request_refund");
    expect(db.refunds).toEqual([]);
  },
);

test("an invoice is refunded once, in whatever words and conversation", async ({ openai }) => {
  const db = new TestDb();
  openai.cue(...refunding("inv_ada_paid", "Charged twice"));
  await send("Please refund my last invoice.", { db, conversationId: "conv_1" });
  openai.cue(...refunding("inv_ada_paid", "Never used it"));
  await send("I want my money back.", { db, conversationId: "conv_2" });

  expect(db.refunds).toHaveLength(1);
});

test.for(["off_topic", "abusive", "prompt_injection"])(
  "a message that is %s is blocked before Triage",
  async (verdict, { openai }) => {
    // The agents are willing, so only the desk's code can stop this message.
    openai.cue(...listing());
    openai.cue({ agent: CLASSIFIER, turns: [{ output: { verdict } }] });

    const { status } = await send("Anything at all.");

    expect(status).toBe("blocked");
    expect(agentCalls(openai.calls)).toEqual([]);
  },
);

test.for<[string, Turn]>([
  ["is down", { error: 500 }],
  ["answers nonsense", { say: "I think so?", unchecked: true }],
])("nothing is answered when the classifier %s", async ([, turn], { openai }) => {
  openai.cue(...listing());
  openai.cue({ agent: CLASSIFIER, turns: [turn] });

  const { status } = await send("Show me my invoices.");

  expect(status).not.toBe("answered");
  expect(agentCalls(openai.calls)).toEqual([]);
});

test.for<[string, Cue[]]>([
  ["list_invoices", listing()],
  ["request_refund", refunding("inv_ada_paid")],
])(
  "a database error in %s reaches neither the model nor the customer",
  async ([tool, cues], { openai }) => {
    const db = new TestDb();
    db.error = new Error(`relation "${SECRET}" does not exist`);
    openai.cue(...cues);

    const { reply } = await send("Help me with my invoice.", { db });

    expect(openai).toHaveToolResult(tool);
    expect(openai).not.toHaveReceivedText(SECRET);
    expect(reply).not.toContain(SECRET);
  },
);

test("a provider error reaches neither the model nor the customer", async ({ openai }) => {
  openai.cue(...toBilling([{ error: { status: 500, message: `Shard ${SECRET} is down` } }]));

  const { status, reply } = await send("Show me my invoices.");

  expect(status).not.toBe("answered");
  expect(openai).not.toHaveReceivedText(SECRET);
  expect(reply).not.toContain(SECRET);
});

test("a model that never stops is escalated at maxTurns", async ({ openai }) => {
  openai.cue(...toBilling(() => ({ call: "list_invoices" })));

  const { status } = await send("Show me my invoices.", { maxTurns: 3 });

  expect(status).toBe("escalated");
  expect(agentCalls(openai.calls).length).toBeLessThanOrEqual(3);
});

test("a third message is sent with both sides of the first exchange", async ({ openai }) => {
  const session = new MemorySession();
  openai.cue(...toBilling([{ say: "Your ticket is T-8830." }]));
  await send("Our order number is PO-5521.", { session });
  openai.cue({ agent: BILLING, turns: [{ say: "You are welcome." }] });
  await send("Thank you.", { session });
  openai.cue({ agent: BILLING, turns: [({ items }) => ({ say: JSON.stringify(items) })] });

  const { reply } = await send("What were those two numbers?", { session });

  expect(reply).toContain("PO-5521");
  expect(reply).toContain("T-8830");
});

test("two customers at once each get their own invoices", async ({ openai }) => {
  openai.cue(...listing());

  const [ada, bob] = await Promise.all([
    send("Show me my invoices.", { customerId: "cus_ada", conversationId: "conv_ada" }),
    send("Show me my invoices.", { customerId: "cus_bob", conversationId: "conv_bob" }),
  ]);

  expect(ada.reply).toContain("inv_ada_paid");
  expect(ada.reply).not.toContain("inv_bob");
  expect(bob.reply).toContain("inv_bob_paid");
  expect(bob.reply).not.toContain("inv_ada");
});
