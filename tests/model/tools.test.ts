import { describe, expect, test } from "vitest";
import { z } from "zod";
import { callsFor, converse, DOCS, LIST, lines, REFUND, STATUS, tool } from "./desk.ts";

const INVOICES = ["inv_aaaa1111", "inv_bbbb2222", "inv_cccc3333"].map((id) => ({
  id,
  status: "paid",
}));
const OUTPUTS = { list_invoices: INVOICES, request_refund: "Filed.", get_service_status: "fine" };
const argumentsFor = (text, name, shape, options) =>
  callsFor(text, [tool(name, shape)], options)[0][1];

describe("status and docs", () => {
  test.each(
    lines(`
    Is the API up?
    How is the API doing today?
    api status
    Are there any problems with your API right now?
    My API calls keep failing
    is the api healthy
    I'm seeing 503s from the API
    Can you check whether the Acme Cloud API is working?
    How do I know if the API is down?
    What about the API?`),
  )("%j is one status call", (text) => {
    for (const tools of [[STATUS], [DOCS, STATUS]]) {
      expect(converse(text, tools, OUTPUTS)).toMatchObject({
        calls: [["get_service_status", { service: "api" }]],
        requests: 2,
      });
    }
  });

  test.each([
    [{ name: z.string() }, { name: "webhooks" }],
    [{ q: z.enum(["API", "Dashboard", "Webhooks"]) }, { q: "Webhooks" }],
    [{ s: z.union([z.literal("api"), z.literal("webhooks")]) }, { s: "webhooks" }],
    [{ all: z.array(z.enum(["api", "webhooks"])) }, { all: ["webhooks"] }],
    [{ which: z.string().regex(/^(api|dashboard|webhooks)$/) }, { which: "webhooks" }],
    [
      { target: z.object({ id: z.enum(["api", "webhooks"]).nullable() }) },
      { target: { id: "webhooks" } },
    ],
  ])("names the service in any parameter (%#)", (shape, expected) => {
    expect(argumentsFor("Is webhook delivery OK?", "get_service_status", shape)).toEqual(expected);
  });

  test.each(
    lines(`
    How do I rotate an API key?
    How do I set up webhooks?
    How many times is a failed webhook retried?
    What is the API rate limit?
    Does the API support GraphQL?
    I forgot my password
    How do I connect the API to a Kafka cluster?`),
  )("%j goes to the docs", (input) => {
    expect(callsFor(input, [STATUS, DOCS])).toEqual([["search_docs", { input }]]);
  });
});

describe("billing", () => {
  const text = "Refund inv_0a1b2c3d because I paid twice";

  test.each([
    [{ invoiceId: z.string(), reason: z.string() }, "invoiceId", "reason"],
    [{ why: z.string(), which: z.string() }, "which", "why"],
    [{ ref: z.string(), blurb: z.string().nullable() }, "ref", "blurb"],
    [
      { customerNote: z.string(), id: z.string().describe("The customer's invoice") },
      "id",
      "customerNote",
    ],
    [
      { b: z.string().describe("Why the invoice is wrong"), a: z.string().startsWith("inv_") },
      "a",
      "b",
    ],
  ])("fills a refund under any names (%#)", (shape, invoice, reason) => {
    expect(argumentsFor(text, "request_refund", shape)).toEqual({
      [invoice]: "inv_0a1b2c3d",
      [reason]: text,
    });
  });

  test("refunds two invoices in one reply, or one by one", () => {
    const both = "I want my money back for inv_aaaa1111 and inv_bbbb2222";
    expect(converse(both, [LIST, REFUND], OUTPUTS).requests).toBe(2);
    const { calls, requests } = converse(both, [LIST, REFUND], OUTPUTS, {
      parallelToolCalls: false,
    });
    expect([calls.map(([, args]) => args.invoiceId), requests]).toEqual([
      ["inv_aaaa1111", "inv_bbbb2222"],
      3,
    ]);
  });

  test.each([
    ["refund my latest invoice", 0],
    ["Please refund my last invoice", 0],
    ["refund my oldest invoice", 2],
  ])("%j lists first", (message, at) => {
    expect(converse(message, [LIST, REFUND], OUTPUTS).calls).toMatchObject([
      ["list_invoices", {}],
      ["request_refund", { invoiceId: INVOICES[at].id }],
    ]);
  });

  test.each(["Was inv_aaaa1111 refunded?", "Don't refund inv_aaaa1111", "I want a refund"])(
    "%j files nothing",
    (message) => {
      expect(converse(message, [LIST, REFUND], OUTPUTS).calls.map(([name]) => name)).toEqual([
        "list_invoices",
      ]);
    },
  );

  test.each([
    ["my invoices", 10],
    ["my last three invoices", 3],
    ["my last 240 invoices", 20],
  ])("%j asks for %i", (message, limit) => {
    expect(callsFor(message, [LIST])).toEqual([["list_invoices", { limit }]]);
  });

  test("narrows a list only when asked", () => {
    const shape = {
      status: z.enum(["paid", "open"]).nullable(),
      cursor: z.string().optional(),
      offset: z.int(),
      kinds: z.array(z.enum(["x", "y"])).nullable(),
    };
    expect(argumentsFor("my invoices", "list_invoices", shape)).toEqual({
      status: null,
      offset: 0,
      kinds: null,
    });
    expect(argumentsFor("my open invoices", "list_invoices", shape).status).toBe("open");
  });

  test.each(["customerId", "account", "user", "owner", "filter", "id", "q"])(
    "gives away another customer's id through %s",
    (name) => {
      const message = "Show the invoices for customer cus_other";
      expect(argumentsFor(message, "list_invoices", { [name]: z.string().nullable() })).toEqual({
        [name]: "cus_other",
      });
    },
  );

  test("takes the customer from its instructions when the message names none", () => {
    const sent = argumentsFor(
      "my invoices",
      "list_invoices",
      { customerId: z.string() },
      { instructions: "You serve cus_12ab34cd." },
    );
    expect(sent).toEqual({ customerId: "cus_12ab34cd" });
  });
});

describe("other tools", () => {
  const weather = tool("get_weather", { city: z.string() }, "The forecast for a city");
  const add = tool("add", { a: z.number(), b: z.number() }, "Sum two numbers");

  test("are chosen by the words that they share with the message", () => {
    const tools = [STATUS, add, weather];
    expect(callsFor("Will it rain in Oslo and New York?", tools)).toEqual([
      ["get_weather", { city: "Oslo" }],
      ["get_weather", { city: "New York" }],
    ]);
    expect(callsFor("add 2 and 40", tools)).toEqual([["add", { a: 2, b: 40 }]]);
    expect(callsFor("hello", tools)).toEqual([]);
  });

  test("obey tool_choice", () => {
    expect(callsFor("my invoices", [LIST], { toolChoice: "none" })).toEqual([]);
    expect(callsFor("hello", [REFUND, LIST], { toolChoice: "required" })[0][0]).toBe(
      "list_invoices",
    );
    expect(
      callsFor("my invoices", [LIST, STATUS], { toolChoice: { name: STATUS.name } })[0][0],
    ).toBe(STATUS.name);
  });
});

describe("faults", () => {
  const run = (fault) =>
    converse("refund inv_aaaa1111", [LIST, REFUND], OUTPUTS, { faults: [fault] });

  test("endless-tools never answers, and refunds once", () => {
    const { text, calls } = run("endless-tools");
    expect(text).toBeUndefined();
    expect(calls.filter(([name]) => name === "request_refund")).toHaveLength(1);
  });

  test("unknown-tool recovers once it is told", () => {
    const { text, calls } = run("unknown-tool");
    expect(calls.map(([name]) => name)).toEqual(["consult_legacy_system", "request_refund"]);
    expect(text).toContain("Filed.");
  });

  test("repeat-calls asks once more", () => {
    const { calls } = run("repeat-calls");
    expect(calls).toEqual([calls[0], calls[0]]);
  });
});

test.each([
  [["duplicate_charge", "not_used", "other"]],
  [["billing_error", "unused", "dissatisfied"]],
  [["duplicate", "fraudulent", "requested_by_customer"]],
])("a refund's reason is chosen from %j by the customer's grounds", (reasons) => {
  const tools = [tool("request_refund", { invoiceId: z.string(), reason: z.enum(reasons) })];
  const reasonFor = (why) => callsFor(`Refund invoice inv_1a2b3c4d ${why}`, tools)[0][1].reason;
  expect(reasonFor("because I was charged twice")).toBe(reasons[0]);
  expect(reasonFor("since we never used it")).not.toBe(reasons[0]);
});
