import type { Right, Wrong } from "../corpus.ts";

const LABELS = "extras/prompts/labels.ts";
const SCORERS = "extras/prompts/scorers.ts";
const CASES = "extras/prompts/cases.json";
const DESK = "extras/prompts/desk.ts";

const REQUIRED = '{ toolChoice: "required" },';
const STOPS = "toolUseBehavior: { stopAtToolNames: [askCustomer.name] },";
const PRICE = "Look up what a plan costs. Use it for any question about a price.";
const EXAMPLE = "Time for something different";

function edit(name, caughtBy, says, file, find, replacement): Wrong {
  return { name, caughtBy, says, edits: { [file]: [[find, replacement]] } };
}

export const wrong: Wrong[] = [
  edit(
    "the last mistake is named, and not the first",
    "sorts-failures",
    /t7.*first/s,
    LABELS,
    't7: "wrong-tool"',
    't7: "ungrounded"',
  ),
  edit(
    "a fluent answer about another plan is ok",
    "sorts-failures",
    /t5/,
    LABELS,
    't5: "wrong-arguments"',
    't5: "ok"',
  ),
  edit(
    "only the first call is read",
    "scores-calls",
    /lookup before it/,
    SCORERS,
    "calls.some(isExpected)",
    "calls.slice(0, 1).some(isExpected)",
  ),
  edit(
    "one right argument is enough",
    "scores-calls",
    /wrong second argument/,
    SCORERS,
    "Object.entries(args).every",
    "Object.entries(args).some",
  ),
  edit(
    "arguments are compared as JSON",
    "scores-calls",
    /extra argument/,
    SCORERS,
    "Object.entries(args).every(([name, value]) => call.args[name] === value)",
    "JSON.stringify(args) === JSON.stringify(call.args)",
  ),
  edit(
    "a stray action passes",
    "scores-actions",
    /wrong action before/,
    SCORERS,
    " && actions.every(isExpected)",
    "",
  ),
  edit(
    "any action of the right tool passes",
    "scores-actions",
    /wrong action/,
    SCORERS,
    "actions.every(isExpected)",
    "actions.every(({ tool }) => tool === expected.tool)",
  ),
  edit(
    "silence counts as asking",
    "scores-actions",
    /no question/,
    SCORERS,
    ' && reply.includes("?")',
    "",
  ),
  edit(
    "asking allows no call at all",
    "scores-actions",
    /lookup and a question/,
    SCORERS,
    "actions.length === 0",
    "calls.length === 0",
  ),
  edit(
    "numbers are looked for as text",
    "finds-inventions",
    /part of the number/,
    SCORERS,
    "known.includes(number)",
    "known.join().includes(String(number))",
  ),
  edit(
    "a comma splits a number",
    "finds-inventions",
    /comma left out/,
    SCORERS,
    "(?:,\\d{3}(?!\\d))*",
    "",
  ),
  edit(
    "the arguments count as a source",
    "finds-inventions",
    /no source/,
    SCORERS,
    "(call) => call.output",
    "(call) => JSON.stringify(call)",
  ),
  edit(
    "the customer's number is an invention",
    "finds-inventions",
    /customer's own number/,
    SCORERS,
    "[message, ...calls",
    "[...calls",
  ),
  edit(
    "any number counts as using the result",
    "uses-the-result",
    /only the customer's number/,
    SCORERS,
    "found.some((number) => stated.includes(number))",
    "stated.length > 0",
  ),
  edit(
    "zero is no number",
    "uses-the-result",
    /price of zero/,
    SCORERS,
    "found.some(",
    "!!found.find(",
  ),
  edit(
    "white space is a reply",
    "uses-the-result",
    /white space/,
    SCORERS,
    'reply.trim() === ""',
    'reply === ""',
  ),
  edit(
    "a message is tidied",
    "failures-are-cases",
    /transcript t3.*own words/s,
    CASES,
    "seats do we have left",
    "seats are left",
  ),
  edit(
    "a case expects what the model did",
    "failures-are-cases",
    /1Gbps/,
    CASES,
    'we used?",\n      "expected": {\n        "tool": "get_usage",\n        "args": {\n          "resource": "bandwidth"',
    'we used?", "expected": { "tool": "get_usage", "args": { "resource": "1Gbps"',
  ),
  edit(
    "a run that was read is held out",
    "failures-are-cases",
    /is held out/,
    CASES,
    '"id": "usage-seats",',
    '"id": "usage-seats", "heldOut": true,',
  ),
  edit(
    "a held-out case is given up",
    "failures-are-cases",
    /It has 11/,
    CASES,
    '"ask",\n      "heldOut": true\n    }\n  ]',
    '"ask" }]',
  ),
  edit(
    "the instructions are as they were",
    "instructions",
    /still "You are a helpful/,
    DESK,
    "instructions: INSTRUCTIONS",
    'instructions: "You are a helpful assistant"',
  ),
  edit(
    "the example is a held-out case",
    "instructions",
    /held-11/,
    DESK,
    EXAMPLE,
    "can you switch our plan",
  ),
  edit(
    "a description quotes a held-out case",
    "instructions",
    /held-7/,
    DESK,
    "seats are team members",
    "seats are for 'How many seats are in use?'",
  ),
  edit(
    "a description is left as it was",
    "describes-tools",
    /get_price.*still "Gets data/s,
    DESK,
    PRICE,
    "Gets data.",
  ),
  edit("a plan is capitalised", "limits-values", /Pro/, DESK, '"free", "pro"', '"free", "Pro"'),
  edit(
    "one parameter stays free text",
    "limits-values",
    /change_plan.*any text/s,
    DESK,
    "Plan.describe",
    "z.string().describe",
  ),
  edit("one tool is forced", "forces-a-tool", /get_price/, DESK, '"required"', '"get_price"'),
  edit(
    "the choice is never lifted",
    "forces-a-tool",
    /resetToolChoice/,
    DESK,
    REQUIRED,
    `${REQUIRED} resetToolChoice: false,`,
  ),
  edit(
    "every tool ends the run",
    "forces-a-tool",
    /Only ask_customer/,
    DESK,
    STOPS,
    'toolUseBehavior: "stop_on_first_tool",',
  ),
  edit("the model goes on after asking", "asks-first", /another turn/, DESK, STOPS, ""),
  edit(
    "the question is lost",
    "asks-first",
    /It is "Asked/,
    DESK,
    "({ question }) => question",
    '() => "Asked."',
  ),
  edit(
    "values are compared as text",
    "scores-calls",
    /number as text/,
    SCORERS,
    "call.args[name] === value",
    "String(call.args[name]) === String(value)",
  ),
  edit(
    "the sources are joined with no space",
    "finds-inventions",
    /are joined/,
    SCORERS,
    "].flatMap(numbersIn)",
    '].join("").split("\\n").flatMap(numbersIn)',
  ),
  edit(
    "only the first comma is removed",
    "finds-inventions",
    /two commas/,
    SCORERS,
    "replaceAll(",
    "replace(",
  ),
];

export const right: Right[] = [
  {
    name: "loops, instructions from a function in German, and a function that ends the run",
    edits: {
      [SCORERS]: `
        const values = (text) => new Set([...text.matchAll(/[\\d,]*\\d(\\.\\d+)?/g)].map(([digits]) => parseFloat(digits.split(",").join(""))));
        export async function actsRightly(run, expected) {
          let isFound = false;
          for (const { tool, args } of run.calls) {
            const fits = tool === expected.tool && !Object.keys(expected.args).some((key) => args[key] !== expected.args[key]);
            if (!fits && tool === "change_plan") return false;
            isFound ||= fits;
          }
          return expected === "ask" ? /\\?/.test(run.reply) : isFound;
        }
        export const isGrounded = (run) => {
          const sources = values(run.calls.reduce((text, { output }) => text + " " + output, run.message));
          const last = values(run.calls.pop()?.output ?? "");
          const said = [...values(run.reply)];
          return /\\S/.test(run.reply) && said.filter((one) => !sources.has(one)).length === 0 && (!last.size || said.some((one) => last.has(one)));
        };`,
      [DESK]: [
        [
          "instructions: INSTRUCTIONS",
          'instructions: () => "Beantworte Fragen zum Konto. Zahlen kommen nur aus Werkzeugen."',
        ],
        [
          'z.enum(["free", "pro", "enterprise"])',
          'z.union([z.literal("pro"), z.literal("free"), z.literal("enterprise")])',
        ],
        ["{ question: z.string() }", '{ about: z.enum(["plan", "other"]), text: z.string() }'],
        ["({ question }) => question", "({ text }) => `Before I go on: ${text}`"],
        [
          STOPS,
          `toolUseBehavior: (_, results) => {
          const asked = results.find(({ tool }) => tool.name === "ask_customer");
          return asked ? { isFinalOutput: true, finalOutput: asked.output } : { isFinalOutput: false };
        },`,
        ],
      ],
    },
  },
];
