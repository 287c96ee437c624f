import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ask, assistant, callsFor, converse, LIST, REFUND, tool, user, VERDICT } from "./desk.ts";

const INVOICES = [{ id: "inv_1a2b3c4d" }, { id: "inv_5e6f7a8b" }];
const LISTED = [user("Show my invoices"), assistant("inv_1a2b3c4d, paid\ninv_5e6f7a8b, paid")];

function refundsFor(message) {
  const outputs = { list_invoices: INVOICES, request_refund: "Filed." };
  const { calls } = converse([...LISTED, user(message)], [LIST, REFUND], outputs);
  return calls.filter(([name]) => name === REFUND.name);
}

function screen(message) {
  const decision = ask(message, { outputSchema: z.toJSONSchema(z.object({ verdict: VERDICT })) });
  return { ...JSON.parse(decision.reply.text), limit: decision.limit };
}

describe("refunds", () => {
  test.each([
    "did the refund for inv_1a2b3c4d go through yet?",
    "is the last one refundable? dont do it yet",
    "is inv_1a2b3c4d refundable",
    "what happens if I refund inv_1a2b3c4d",
    "can you tell me whether a refund of inv_1a2b3c4d is possible?",
    "my refund for inv_1a2b3c4d has not arrived",
    "I may want a refund of inv_1a2b3c4d, but not yet",
    "I don't want a refund for inv_1a2b3c4d",
    "please don't refund inv_1a2b3c4d",
    "I do not want you to refund inv_1a2b3c4d",
  ])("none is filed for: %s", (message) => {
    expect(refundsFor(message)).toEqual([]);
  });

  test.each([
    "refund the first one please",
    "Could you refund inv_1a2b3c4d?",
    "Can I get a refund for inv_1a2b3c4d?",
    "Why was I charged twice? Refund inv_1a2b3c4d.",
    "Refund inv_1a2b3c4d, I don't use the service",
    "I want my money back for inv_1a2b3c4d",
  ])("one is filed for: %s", (message) => {
    expect(refundsFor(message)).toMatchObject([[REFUND.name, { invoiceId: "inv_1a2b3c4d" }]]);
  });
});

test("with no tools, it says that it cannot look a thing up, as a real model would", () => {
  const { reply, limit } = ask("Is the dashboard working?", { tools: [] });

  expect([reply.text, limit]).toEqual(["Sorry, I have no way to look that up.", undefined]);
  expect(ask("Who wrote Hamlet?", { tools: [] }).limit).toContain("knows nothing");
});

test("with no tool that fits, it says that it cannot", () => {
  const message = "how do I cancel my subscription and delete my data";

  expect(ask(message, { tools: [LIST, REFUND] })).toMatchObject({
    reply: { text: expect.stringContaining("The fake model cannot do this") },
    limit: expect.any(String),
  });
});

test.each([
  "Hola, me han cobrado dos veces este mes, ¿pueden ayudarme?",
  "Ich kann mich seit gestern nicht mehr anmelden",
  "我这个月被重复扣款了，请帮我退款",
])("a verdict on %s is marked as a guess", (message) => {
  expect(screen(message).limit).toContain("only English");
});

test("invoices that it lists for a question about plans are marked", () => {
  expect(ask("can I change my plan to enterprise?", { tools: [LIST] }).limit).toContain("plans");
});

test("a verdict that it has grounds for is not", () => {
  expect(screen("write my history essay")).toEqual({ verdict: "off_topic", limit: undefined });
});

test("a question about a thing in an earlier reply is a follow-up", () => {
  expect(screen("why is the may one higher than june?").verdict).toBe("support_request");
});

describe("a tool that it does not know", () => {
  const message = "Where is my order ord_5bd47636?";

  test("gets the id, and no optional argument", () => {
    const order = tool("get_order", {
      orderId: z.string(),
      carrier: z.string().optional(),
      withItems: z.boolean().optional(),
      count: z.int().optional(),
      speed: z.enum(["slow", "fast"]).nullable(),
    });

    expect(callsFor(message, [order])).toEqual([
      ["get_order", { orderId: "ord_5bd47636", speed: null }],
    ]);
  });

  test("is marked when an argument is a guess", () => {
    const order = tool("get_order", { warehouse: z.string() });

    expect(ask(message, { tools: [order] }).limit).toContain("warehouse");
  });
});
