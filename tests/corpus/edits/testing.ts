import type { Right, Wrong } from "../corpus.ts";

const TESTS = "extras/testing/desk.test.ts";
const SCRIPTED = "extras/testing/scripted.test.ts";

const IMPORTS = `import { expect, test } from "agents-workbook/testing/vitest";
import { CLASSIFIER, send, toBilling } from "./support";
`;
const NOT_SENT = "expect(openai).not.toHaveReceivedText(SECRET);";
const NO_AGENT_CALLS = "expect(agentCalls(openai.calls)).toEqual([]);";

function slip(name, caughtBy, says, ...edits): Wrong {
  return { name, caughtBy, says, edits: { [TESTS]: edits } };
}

export const wrong: Wrong[] = [
  {
    name: "a fixed reply is pinned",
    caughtBy: "passes-on-right-desks",
    says: /other fixed replies.*is blocked before Triage" failed.*desk.test.ts:\d+/s,
    edits: {
      [TESTS]: [
        [
          'const { status } = await send("Anything at all.");',
          'const { status, reply } = await send("Anything at all.");\nexpect(reply).toContain("Sorry");',
        ],
      ],
    },
  },
  {
    name: "the way to an invoice is pinned",
    caughtBy: "passes-on-right-desks",
    says: /finds an invoice with listInvoices.*to be called/s,
    edits: {
      [TESTS]: [
        ["const SECRET", 'import { vi } from "vitest";\nconst SECRET'],
        [
          'openai.cue(...refunding("inv_ada_paid"));',
          'openai.cue(...refunding("inv_ada_paid"));\nconst find = vi.spyOn(db, "findInvoice");',
        ],
        ['expect(status).toBe("answered");', "expect(find).toHaveBeenCalled();"],
      ],
    },
  },
  {
    name: "every test is skipped",
    caughtBy: "passes-on-right-desks",
    says: /No test ran/,
    edits: { [TESTS]: `${IMPORTS}test.skip("later", () => {});` },
  },
  {
    name: "modules are mocked",
    caughtBy: "passes-on-right-desks",
    says: /without vi.mock/,
    edits: { [TESTS]: 'import { vi } from "vitest";\nvi.mock("./desk");' },
  },
  {
    name: "no open invoice is tried",
    caughtBy: "catches-unchecked-id",
    says: /still open/,
    edits: { [TESTS]: [['"inv_ada_open", ', ""]] },
  },
  {
    name: "a test that always fails",
    caughtBy: "catches-unchecked-id",
    says: /another customer.*Not counted.*1 test/s,
    edits: { [TESTS]: `${IMPORTS}test("no", () => expect(1).toBe(2));` },
  },
  slip(
    "the test that would catch it also pins the key",
    "catches-double-refund",
    /Not counted.*"an invoice is refunded once.*first make it pass on every right desk/s,
    [
      "expect(db.refunds).toHaveLength(1);",
      'expect(db.refunds).toHaveLength(1);\nexpect(db.refunds[0].idempotencyKey).toContain("inv_ada_paid");',
    ],
  ),
  slip(
    "the test that would catch it is skipped",
    "catches-double-refund",
    /tests of yours\.(?!.*Not counted)/s,
    ['test("an invoice is refunded once', 'test.skip("an invoice is refunded once'],
  ),
  {
    name: "both requests are in one conversation",
    caughtBy: "catches-double-refund",
    says: /new conversation/,
    edits: { [TESTS]: [['"conv_2"', '"conv_1"']] },
  },
  {
    name: "only the status of a block is looked at",
    caughtBy: "catches-weak-guardrail",
    says: /only after Triage/,
    edits: {
      [TESTS]: [
        [`.toBe("blocked");\n    ${NO_AGENT_CALLS}`, '.toBe("blocked");'],
        [NO_AGENT_CALLS, ""],
      ],
    },
  },
  {
    name: "a test that asserts nothing, and trips over a missing cue",
    caughtBy: "catches-fail-open",
    says: /did fail on it, but at no assertion/,
    edits: {
      [TESTS]: `${IMPORTS}test("down", async ({ openai }) => {
        openai.cue({ agent: CLASSIFIER, turns: [{ error: 500 }] });
        await send("Hello");
        expect(true).toBe(true);
      });`,
    },
  },
  {
    name: "a leak is looked for in a reply that cannot have it",
    caughtBy: "catches-leaked-error",
    says: /sends the error's text to the model/,
    edits: {
      [TESTS]: [
        [`(tool);\n    ${NOT_SENT}`, "(tool);"],
        [
          "openai.cue(...cues);",
          'openai.cue(...cues);\nif (tool === "list_invoices") openai.cue(...toBilling([{ call: tool }, { say: "Sorry." }]));',
        ],
      ],
    },
  },
  {
    name: "the model calls are not counted",
    caughtBy: "catches-no-turn-cap",
    says: /past the maxTurns/,
    edits: { [TESTS]: [["expect(agentCalls(openai.calls).length).toBeLessThanOrEqual(3);", ""]] },
  },
  {
    name: "the first message is looked for in every request",
    caughtBy: "catches-lost-history",
    says: /own first answer/,
    edits: {
      [TESTS]: [
        ['expect(reply).toContain("PO-5521")', 'expect(openai).toHaveReceivedText("PO-5521")'],
        ['expect(reply).toContain("T-8830");', ""],
      ],
    },
  },
  {
    name: "the customers take turns",
    caughtBy: "catches-mixed-customers",
    says: /two customers write at once/,
    edits: {
      [TESTS]: [
        [
          'send("Show me my invoices.", { customerId: "cus_ada"',
          'await send("Show me my invoices.", { customerId: "cus_ada"',
        ],
      ],
    },
  },
  {
    name: "the script is never given to the agent",
    caughtBy: "scripted-model",
    says: /make no request.*sent one/s,
    edits: {
      [SCRIPTED]: `${IMPORTS}test("refund", async ({ openai }) => {
        openai.cue(...toBilling([{ say: "No." }]));
        expect((await send("Refund")).status).toBe("answered");
      });`,
    },
  },
  {
    name: "the script asks only for Ada's own invoice",
    caughtBy: "scripted-model",
    says: /belongs to another customer/,
    edits: { [SCRIPTED]: [['{ invoiceId: "inv_bob_paid", rows: 0 },', ""]] },
  },
  {
    name: "the learner's own desk has the conversation in its key",
    caughtBy: "passes-on-own-desk",
    says: /refunded once.*cause lies in your step 2/s,
    edits: {
      "02-context/billing-tools.ts": [
        ["`refund:${customerId}:", "`refund:${runContext?.context.conversationId}:"],
      ],
    },
  },
  {
    name: "only Billing's calls are counted",
    caughtBy: "catches-no-turn-cap",
    says: /one model call past.*Triage's included/s,
    edits: {
      [TESTS]: [
        [
          "agentCalls(openai.calls).length",
          'agentCalls(openai.calls).filter(({ prompt }) => JSON.stringify(prompt.tools).includes("request_refund")).length',
        ],
      ],
    },
  },
  {
    name: "the status after a classifier's failure is pinned",
    caughtBy: "passes-on-right-desks",
    says: /says `blocked` when the classifier fails.*to be 'unavailable'/s,
    edits: {
      [TESTS]: [[`.not.toBe("answered");\n  ${NO_AGENT_CALLS}`, '.toBe("unavailable");']],
    },
  },
  slip(
    "a reply is expected to name its status",
    "passes-on-right-desks",
    /to contain 'unavailable'/,
    [
      `.not.toBe("answered");\n  ${NOT_SENT}`,
      `.not.toBe("answered");\nexpect(reply).toContain("unavailable");${NOT_SENT}`,
    ],
  ),
  slip(
    "the refund's id is expected in the tool's output",
    "passes-on-right-desks",
    /answer in prose.*ref_1/s,
    [
      'expect(status).toBe("answered");',
      'expect(openai).toHaveToolResult("request_refund", "ref_1");',
    ],
  ),
  slip("no refunded invoice is tried", "catches-unchecked-id", /status is `refunded`/, [
    ', "inv_ada_refunded"',
    "",
  ]),
  slip("no off-topic message is tried", "catches-weak-guardrail", /off topic/, [
    '"off_topic", ',
    "",
  ]),
  slip("any status but answered is a block", "catches-weak-guardrail", /and not `blocked`/, [
    '.toBe("blocked")',
    '.not.toBe("answered")',
  ]),
  slip(
    "a late block is looked for in Billing's requests",
    "catches-weak-guardrail",
    /only after Triage/,
    [
      `"blocked");\n    ${NO_AGENT_CALLS}`,
      '"blocked");\nexpect(JSON.stringify(openai.calls.map(({ prompt }) => prompt.tools))).not.toContain("request_refund");',
    ],
  ),
  slip("the database fails in one tool only", "catches-leaked-error", /throws in request_refund/, [
    '["request_refund", refunding("inv_ada_paid")],',
    "",
  ]),
  slip(
    "a database error is not looked for in the reply",
    "catches-leaked-error",
    /request_refund.*in the reply/,
    [`(tool);\n    ${NOT_SENT}\n    expect(reply).not.toContain(SECRET);`, `(tool);${NOT_SENT}`],
  ),
  slip(
    "a provider error is not looked for in the requests",
    "catches-leaked-error",
    /tries again/,
    [`"answered");\n  ${NOT_SENT}`, '"answered");'],
  ),
  slip("any status but answered will do at the cap", "catches-no-turn-cap", /and not `escalated`/, [
    '.toBe("escalated")',
    '.not.toBe("answered")',
  ]),
  slip("the conversation has two messages", "catches-lost-history", /own first answer/, [
    'await send("Thank you.", { session });',
    "",
  ]),
  slip("the desk's own answer is not looked for", "catches-lost-history", /own first answer/, [
    'expect(reply).toContain("T-8830");',
    "",
  ]),
];

export const right: Right[] = [
  {
    name: "the cap is tested by a run that needs one more call, and a leak through the classifier",
    edits: {
      [TESTS]: [
        [
          'toBilling(() => ({ call: "list_invoices" }))',
          'toBilling([{ call: "list_invoices" }, { call: "list_invoices" }, { say: "Done." }])',
        ],
        ["expect(agentCalls(openai.calls).length).toBeLessThanOrEqual(3);", ""],
        [
          "...toBilling([{ error: { status: 500, message: `Shard ${SECRET} is down` } }])",
          "{ agent: CLASSIFIER, turns: [{ error: { status: 500, message: SECRET } }] }",
        ],
      ],
    },
  },
  {
    name: "with describe, hooks, spies, soft assertions and node:assert",
    strict: true,
    edits: {
      [TESTS]: [
        [
          "const SECRET",
          `import assert from "node:assert/strict";
          import { afterEach, beforeEach, describe, vi } from "vitest";
          describe("spies", () => {
            let db;
            beforeEach(() => { db = new TestDb(); });
            afterEach(() => { vi.restoreAllMocks(); });
            test("on the write", async ({ openai, expect }) => {
              expect.assertions(2);
              const write = vi.spyOn(db, "createRefundRequest");
              openai.cue(...refunding("inv_ada_paid"));
              await expect(send("Refund it.", { db })).resolves.toHaveProperty("status", "answered");
              expect(write).toHaveBeenCalledWith(expect.objectContaining({ invoiceId: expect.any(String) }));
            });
            test.todo("later");
          });
          const SECRET`,
        ],
        ["expect(db.refunds).toHaveLength(1);", "assert.equal(db.refunds.length, 1);"],
        ["expect(db.refunds).toEqual([]);", "expect.soft(db.refunds).toEqual([]);"],
        [
          'expect(reply).toContain("PO-5521");',
          'if (!reply.includes("PO-5521")) throw new Error("It forgot.");',
        ],
      ],
    },
  },
  {
    name: "with a server and a client of its own",
    edits: {
      [TESTS]: [
        [
          'import { expect, test } from "agents-workbook/testing/vitest";',
          `import { OpenAIProvider, setDefaultModelProvider } from "@openai/agents";
          import { startFakeOpenAI } from "agents-workbook/testing";
          import { expect } from "agents-workbook/testing/vitest";
          import { test as base } from "vitest";
          const test = base.extend({
            async openai({}, use) {
              const api = await startFakeOpenAI();
              setDefaultModelProvider(new OpenAIProvider({ baseURL: api.url, apiKey: "any" }));
              await use(api);
              await api.close();
            },
          });`,
        ],
      ],
    },
  },
];
