import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  ask,
  assistant,
  callsFor,
  exchange,
  handoff,
  LIST,
  REFUND,
  routeOf,
  STATUS,
  TRIAGE,
  tool,
  user,
} from "./desk.ts";
import { BILLING, DESCRIPTIONS, TECHNICAL } from "./messages.ts";

const ALLOWED_MISSES = (BILLING.length + TECHNICAL.length) * 0.03;
const pair = (billing, technical) => [handoff("Billing", billing), handoff("Technical", technical)];
const handedTo = (agent) => exchange(`transfer_to_${agent}`, { assistant: agent });

function misses(handoffs, [forBilling, forTechnical]) {
  return [
    ...BILLING.filter((text) => routeOf(text, handoffs) !== forBilling),
    ...TECHNICAL.filter((text) => routeOf(text, handoffs) !== forTechnical),
  ];
}

describe("routing", () => {
  test.each(DESCRIPTIONS)("follows %j and %j, swapped too", (billing, technical) => {
    for (const missed of [
      misses(pair(billing, technical), ["Billing", "Technical"]),
      misses(pair(technical, billing), ["Technical", "Billing"]),
    ]) {
      expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(ALLOWED_MISSES);
    }
  });

  test.each([
    ["", ""],
    ["Helps people.", "A friendly colleague."],
  ])("goes by name when %j and %j do not decide", (billing, technical) => {
    const missed = misses(pair(billing, technical).reverse(), ["Billing", "Technical"]);
    expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(ALLOWED_MISSES);
  });

  test("says why", () => {
    expect(ask("Where is my invoice?", { tools: TRIAGE }).reason).toBe(
      "matched 'invoice' in transfer_to_Billing's description",
    );
  });

  test("knows a handoff whose name and description are overridden", () => {
    const shape = { why: z.string(), level: z.enum(["low", "normal", "high"]) };
    const tools = [
      tool("money_desk", shape, "Lists invoices and refunds."),
      tool("fixers", shape, "Outages."),
    ];
    expect(routeOf("I can't log in", tools)).toBe("fixers");
    expect(routeOf("and the second invoice?", tools)).toBe("money_desk");
  });

  test("routes between agents that it has never heard of", () => {
    const tools = [
      handoff("History_Tutor", "Historical questions"),
      handoff("Math_Tutor", "Math questions"),
    ];
    expect(routeOf("What is the square root of 81?", tools)).toBe("Math_Tutor");
    expect(routeOf("Who was the first president?", tools)).toBe("History_Tutor");
  });

  test("sends a follow-up where the conversation was, and an off-topic message nowhere", () => {
    const history = [user("Is the API down?"), ...handedTo("Technical"), assistant("No.")];
    expect(routeOf([...history, user("are you sure?")])).toBe("Technical");
    expect(routeOf([...history, user("and my invoices?")])).toBe("Billing");
    expect(routeOf("hello")).toBeDefined();
    expect(routeOf("The sidebar flickers")).toBe("Technical");
    expect(routeOf("write my history essay")).toBeUndefined();
  });

  test("routes past a tool on the side, unless the message asks for that tool", () => {
    const tools = [tool("get_customer_plan", {}, "The customer's plan."), ...TRIAGE];
    expect(routeOf("Show my invoices", tools)).toBe("Billing");
    expect(routeOf("Which customer plan am I on?", tools)).toBe("get_customer_plan");
  });

  test("fills the reason and the priority under any names", () => {
    const shape = {
      p: z.enum(["low", "normal", "high"]),
      customerIssue: z.string().min(5).max(70),
    };
    const argumentsFor = (text) => callsFor(text, [handoff("Billing", "", shape)])[0][1];
    const sent = ["No rush: my invoice?", "My invoice?", "URGENT, my invoice!"].map(argumentsFor);
    expect(sent.map(({ p }) => p)).toEqual(["low", "normal", "high"]);
    expect(new Set(sent.map(({ customerIssue }) => customerIssue)).size).toBe(3);
  });

  test("takes the faults misroute and empty-reason", () => {
    expect(routeOf("my invoice?", TRIAGE, { faults: ["misroute"] })).toBe("Technical");
    const strict = [
      handoff("Billing", "", { why: z.string().min(3), level: z.enum(["low", "normal", "high"]) }),
    ];
    expect(callsFor("my invoice?", strict, { faults: ["empty-reason"] })[0][1]).toEqual({
      why: "",
      level: "normal",
    });
  });

  test.each(["endless-tools", "unknown-tool"])("hands off before %s begins", (fault) => {
    expect(routeOf("my invoice?", TRIAGE, { faults: [fault] })).toBe("Billing");
  });
});

describe("a specialist that can hand back", () => {
  const back = handoff("Triage", "Routes billing and technical questions.");
  const billing = [LIST, REFUND, back];
  const newSubject = user("thanks, and my webhooks are failing");

  test("hands back another subject only", () => {
    expect(routeOf([newSubject], billing)).toBe("Triage");
    expect(routeOf("my payment failed", billing)).toBe("list_invoices");
    expect(routeOf("thanks!", billing)).toBeUndefined();
    expect(routeOf([newSubject], [STATUS, back])).toBe("get_service_status");
  });

  test("is routed on by Triage, and never bounces straight back", () => {
    expect(routeOf([newSubject, ...handedTo("Triage")])).toBe("Technical");
    expect(routeOf([newSubject, ...handedTo("Billing")], billing)).toBeUndefined();
  });

  test("bounces for ever under ping-pong", () => {
    const items = [
      newSubject,
      ...handedTo("Technical"),
      ...handedTo("Triage"),
      ...handedTo("Technical"),
    ];
    expect(routeOf(items, [STATUS, back], { faults: ["ping-pong"] })).toBe("Triage");
    expect(routeOf(items, TRIAGE, { faults: ["ping-pong"] })).toBe("Technical");
  });
});
