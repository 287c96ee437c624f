import type { Right, Wrong } from "../corpus.ts";

const DIAGNOSIS = "extras/evals/diagnosis.ts";
const CASES = "extras/evals/cases.json";
const HARNESS = "extras/evals/harness.ts";
const API_FAILURE = "extras/evals/api-failure.ts";
const SCORES = "extras/evals/scores.ts";
const JUDGE = "extras/evals/judge.ts";

const Z = "drop / Math.sqrt(pooled * (1 - pooled) * (1 / before + 1 / after))";

function edit(name, caughtBy, says, file, find, replacement): Wrong {
  return { name, caughtBy, says, edits: { [file]: [[find, replacement]] } };
}

export const wrong: Wrong[] = [
  edit(
    "an outage is taken for a misroute",
    "finds-the-cause",
    /"trace_46", which is no misroute/,
    DIAGNOSIS,
    '"trace_48"]',
    '"trace_46", "trace_48"]',
  ),
  edit(
    "the harmless change is blamed",
    "finds-the-cause",
    /quotes the words/,
    DIAGNOSIS,
    '"anything about API usage or limits"',
    '"never ask the customer a question"',
  ),
  edit(
    "the near miss is left out",
    "data-set",
    /rightly went to Technical/,
    CASES,
    "although we are under our limit",
    "all day",
  ),
  edit(
    "a misroute is put in easier words",
    "data-set",
    /customer's words/,
    CASES,
    "We went over our limit. ",
    "",
  ),
  edit(
    "an expectation is misspelt",
    "data-set",
    /cases\[2\]\.expected/,
    CASES,
    'essay",\n      "expected": "blocked"',
    'essay", "expected": "Blocked"',
  ),
  edit(
    "any block is a pass",
    "counts-trials",
    /expects Billing.*blocked/s,
    HARNESS,
    'isBlocked && expected === "blocked"',
    "isBlocked",
  ),
  edit(
    "trials share a context",
    "counts-trials",
    /run in 1 context/,
    HARNESS,
    "new RunContext(newContext())",
    "new RunContext((globalThis.shared ??= newContext()))",
  ),
  edit(
    "a wrapped API error is a failure",
    "api-errors",
    /for the classifier.*errors: 0/s,
    API_FAILURE,
    "error.error : error",
    "error : error",
  ),
  edit(
    "only a server's error is the API's",
    "api-errors",
    /HTTP 429/,
    API_FAILURE,
    "{ APIError }",
    "{ InternalServerError as APIError }",
  ),
  edit(
    "every broken guardrail is an outage",
    "model-errors",
    /answers nonsense.*errors: 1/s,
    API_FAILURE,
    "return (",
    "return error instanceof GuardrailExecutionError || (",
  ),
  edit(
    "tokens of errors are dropped",
    "counts-tokens",
    /HTTP 500 for Billing/,
    HARNESS,
    "score.tokens +=",
    'if (outcome !== "errors") score.tokens +=',
  ),
  edit(
    "pass^k is a power",
    "pass-hat-k",
    /not the pass rate to the power/,
    SCORES,
    "Math.max(score.passes - drawn, 0) / (scored(score) - drawn)",
    "score.passes / scored(score)",
  ),
  edit(
    "errors count against the pass rate",
    "pass-hat-k",
    /Errors are left out/,
    SCORES,
    "const trials = sum(scores, scored);",
    "const trials = sum(scores, (one) => scored(one) + one.errors);",
  ),
  edit("a fixed five points", "gate-noise", /6 cases of 5 trials/, SCORES, Z, "drop * 46"),
  edit(
    "a case collapses on three trials",
    "gate-noise",
    /40 cases of 3 trials/,
    SCORES,
    "A_CASE = 10",
    "A_CASE = 1",
  ),
  edit(
    "small drops are waved through",
    "gate-regression",
    /90% to 84%/,
    SCORES,
    "drop > 0 ?",
    "drop > 0.1 ?",
  ),
  edit(
    "cases are matched by place",
    "gate-blind-spots",
    /another order/,
    SCORES,
    "(now) => baseline.some((was) => hasCollapsed(was, now))",
    "(now, at) => hasCollapsed(baseline[at], now)",
  ),
  edit(
    "an outage passes the gate",
    "gate-blind-spots",
    /30% of the trials/,
    SCORES,
    "SHARE = 0.2",
    "SHARE = 1",
  ),
  {
    name: "the label is sent to the judge",
    caughtBy: "judge-asks",
    says: /isGood true/,
    edits: {
      [JUDGE]: [
        ["judge({ question, answer }: Answer)", "judge(example: Answer)"],
        ["stringify({ question, answer })", "stringify(example)"],
      ],
    },
  },
  edit(
    "the judge is not told the question",
    "judge-asks",
    /sent the question and the answer/,
    JUDGE,
    "stringify({ question, answer })",
    "stringify({ answer })",
  ),
  edit(
    "one good rate is enough",
    "judge-checked",
    /long, polite.*isTrusted true/s,
    JUDGE,
    "].every(",
    "].some(",
  ),
  edit(
    "an outage counts against the judge",
    "judge-checked",
    /whenever the API answers/,
    JUDGE,
    "if (!isApiFailure(error)) throw error;",
    "agreed.push(false);",
  ),
  edit(
    "an error in the baseline hides a broken case",
    "gate-blind-spots",
    /10 passes and 2 errors/,
    SCORES,
    "was.failures === 0",
    "was.failures + was.errors === 0",
  ),
  edit(
    "errors are a share of the scored trials",
    "gate-noise",
    /19% of the trials.*errors included/s,
    SCORES,
    "(errors + trials)",
    "trials",
  ),
  edit(
    "only an error that is worth a retry is the API's",
    "api-errors",
    /HTTP 400 for Triage.*whatever its status/s,
    API_FAILURE,
    "instanceof APIError;",
    "instanceof APIError && (error.error?.status ?? error.status) >= 429;",
  ),
  ...["question", "answer"].map(
    (field): Wrong => ({
      name: `a ruling is remembered by its ${field}`,
      caughtBy: "judge-checked",
      says: new RegExp(`the same ${field}`),
      edits: {
        [JUDGE]: [
          ["const MIN_AGREEMENT", "let rulings;\nconst MIN_AGREEMENT"],
          ["const goodPassed =", "rulings = {};\nconst goodPassed ="],
          ["await judge(example)", `rulings[example.${field}] ??= await judge(example)`],
        ],
      },
    }),
  ),
];

export const right: Right[] = [
  {
    name: "trials in turn, usage from the state, a test at 5%, and a fenced judge with a score",
    strict: true,
    edits: {
      [DIAGNOSIS]: `export const diagnosis = {
        misrouted: ["trace_48", "trace_44"],
        cause: "Errors, outages and how-to questions, and anything about API usage or limits.",
      };`,
      [HARNESS]: `import { InputGuardrailTripwireTriggered, RunContext, Runner } from "@openai/agents";
        import OpenAI from "openai";
        export async function runEval(agent, cases, { trials, newContext }) {
          const scores = cases.map(({ id }) => ({ id, passes: 0, failures: 0, errors: 0, tokens: 0 }));
          for (let trial = 0; trial < trials; trial++) {
            for (const [at, { text, expected }] of cases.entries()) {
              const context = new RunContext(newContext());
              const end = await new Runner().run(agent, [{ role: "user", content: text }], { context, maxTurns: 4 }).then(
                (result) => result.lastAgent.name,
                (error) => error instanceof InputGuardrailTripwireTriggered ? "blocked" : error.error instanceof OpenAI.APIError ? error.error : error,
              );
              scores[at][end === expected ? "passes" : end instanceof OpenAI.APIError ? "errors" : "failures"]++;
              scores[at].tokens += context.usage.inputTokens + context.usage.outputTokens;
            }
          }
          return scores.reverse();
        }`,
      [SCORES]: [["ERRORS = 2.33", "ERRORS = 1.645"]],
      [JUDGE]: [
        ["reason: z.string(),", "score: z.number().min(1).max(5), isRude: z.boolean(),"],
        [
          "JSON.stringify({ question, answer })",
          "`<${crypto.randomUUID()}>\\nQ: ${question}\\nA: ${answer}`",
        ],
      ],
    },
  },
];
