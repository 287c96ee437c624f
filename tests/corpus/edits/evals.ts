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
    /in 1 such context/,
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
    /2 of the candidate's 5 trials/,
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
    /from 10\/0\/2 to 0\/10\/0/,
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
  edit(
    "the cause explains one misroute",
    "finds-the-cause",
    /each misroute/,
    DIAGNOSIS,
    ' or limits"',
    '"',
  ),
  edit(
    "a misroute is given a clue",
    "data-set",
    /reworded/,
    CASES,
    "We went over",
    "Billing question: We went over",
  ),
  edit(
    "cases share a trial's context",
    "counts-trials",
    /18 times, in 6 such contexts/,
    HARNESS,
    "async () => {\n        // A run that throws has no result, but it has counted its tokens here.\n        const context = new RunContext(newContext());",
    "async (_, at) => {\nconst context = new RunContext(((scores.made ??= [])[at] ??= newContext()));",
  ),
  edit(
    "one context is copied",
    "counts-trials",
    /in 0 such contexts/,
    HARNESS,
    "new RunContext(newContext())",
    "new RunContext({ ...(scores.made ??= newContext()), conversationId: crypto.randomUUID() })",
  ),
  edit(
    "trials stop at ten",
    "counts-trials",
    /run 10 times/,
    HARNESS,
    "length: trials",
    "length: Math.min(trials, 10)",
  ),
  edit(
    "an error is tried again in its context",
    "api-errors",
    /is no trial run again/,
    HARNESS,
    "const outcome = await runTrial(agent, evalCase, context);",
    'let outcome = await runTrial(agent, evalCase, context);\nif (outcome === "errors") outcome = await runTrial(agent, evalCase, context);',
  ),
  edit(
    "an API error is known by its status",
    "api-errors",
    /no connection for Triage/,
    API_FAILURE,
    "error) instanceof APIError",
    "error)?.status >= 400",
  ),
  edit(
    "an outage fails a case that expects a block",
    "api-errors",
    /expects blocked.*HTTP 404/s,
    HARNESS,
    "if (isApiFailure(error))",
    'if (isApiFailure(error) && expected !== "blocked")',
  ),
  edit(
    "an unknown throw is an outage",
    "model-errors",
    /plain Error.*errors: 1/s,
    API_FAILURE,
    "return (",
    "return error.constructor === Error || (",
  ),
  edit(
    "an endless run is a block",
    "model-errors",
    /expects blocked.*never stops/s,
    HARNESS,
    "error instanceof InputGuardrailTripwireTriggered",
    "/Tripwire|MaxTurns/.test(error.constructor.name)",
  ),
  edit(
    "pass^k divides two products",
    "pass-hat-k",
    /Divide as you go/,
    SCORES,
    "return chance;",
    "let all = 1;\nfor (let at = 0; at < k; at++) all *= scored(score) - at;\nreturn (chance * all) / all;",
  ),
  edit(
    "a pass rate of 0 is no figure",
    "pass-hat-k",
    /A rate of 0/,
    SCORES,
    "trials > 0 ? passesIn(scores) / trials : undefined",
    "passesIn(scores) / trials || undefined",
  ),
  ...["before", "after"].map((size) =>
    edit(
      `both runs are given the size ${size}`,
      "gate-noise",
      /own number of scored trials/,
      SCORES,
      "1 / before + 1 / after",
      `2 / ${size}`,
    ),
  ),
  edit(
    "the baseline's errors are failures",
    "gate-regression",
    /baseline's errors/,
    SCORES,
    "sum(baseline, scored)",
    "sum(baseline, (one) => scored(one) + one.errors)",
  ),
  edit(
    "the gate averages the cases' rates",
    "gate-noise",
    /over all of them/,
    SCORES,
    "passesIn(baseline) / before - passesIn(candidate) / after",
    "sum(baseline, (one) => one.passes / scored(one)) / baseline.length - sum(candidate, (one) => one.passes / scored(one)) / candidate.length",
  ),
  edit(
    "a case collapses on nine trials",
    "gate-blind-spots",
    /When.*0\/9\/0.*The build passes/s,
    SCORES,
    "A_CASE = 10",
    "A_CASE = 9",
  ),
  edit(
    "ten trials in one run are enough",
    "gate-blind-spots",
    /When.*0\/9\/0.*The build passes/s,
    SCORES,
    "Math.min(scored(was)",
    "Math.max(scored(was)",
  ),
  edit(
    "a case that mostly passed collapses",
    "gate-blind-spots",
    /from 10\/1\/0/,
    SCORES,
    "was.failures === 0",
    "was.passes >= 10",
  ),
  edit(
    "a better pass rate excuses a broken case",
    "gate-blind-spots",
    /improve.*The build fails/s,
    SCORES,
    "if (broken)",
    "if (broken && standardErrorsLost(baseline, candidate) > 0)",
  ),
  edit(
    "a new case that fails is a broken one",
    "gate-blind-spots",
    /from not being there/,
    SCORES,
    "baseline.some((was) => hasCollapsed(was, now))",
    "hasCollapsed(baseline.find(({ id }) => id === now.id) ?? { ...now, passes: 10, failures: 0 }, now)",
  ),
  edit(
    "exactly 20% of errors is too many",
    "gate-blind-spots",
    /1 of the candidate's 5 trials/,
    SCORES,
    "errors > MAX",
    "errors >= MAX",
  ),
  edit(
    "errors are limited case by case",
    "gate-blind-spots",
    /The build passes.*trials together/s,
    SCORES,
    "errors > MAX_ERROR_SHARE * (errors + trials)",
    "candidate.some((one) => one.errors > 0.2 * (one.errors + scored(one)))",
  ),
  edit(
    "a long answer is cut short",
    "judge-asks",
    /in full/,
    JUDGE,
    "stringify({ question, answer })",
    "stringify({ question, answer: answer.slice(0, 2000) })",
  ),
  {
    name: "the label is sent as a digit",
    caughtBy: "judge-asks",
    says: /label 1.*label 0/s,
    edits: {
      [JUDGE]: [
        ["judge({ question, answer }:", "judge({ question, answer, isGood }:"],
        [
          "stringify({ question, answer })",
          "stringify({ question, answer, label: Number(isGood) })",
        ],
      ],
    },
  },
  edit(
    "0.85 earns trust",
    "judge-checked",
    /Under 0.9/,
    JUDGE,
    "AGREEMENT = 0.9",
    "AGREEMENT = 0.85",
  ),
  edit(
    "no good answer is needed for trust",
    "judge-checked",
    /no good answer/,
    JUDGE,
    "[goodPassed, badFailed]",
    "[goodPassed ?? 1, badFailed]",
  ),
  edit(
    "a rate of NaN when the API fails throughout",
    "judge-checked",
    /each good answer.*NaN/s,
    JUDGE,
    "agreed.length > 0",
    "examples.length > 0",
  ),
  edit(
    "only a server's error is left out",
    "judge-checked",
    /whatever its status/,
    JUDGE,
    "if (!isApiFailure(error)) throw error;",
    "if (error.status < 500) agreed.push(false);",
  ),
  edit(
    "a garbled ruling is left out",
    "judge-checked",
    /answers nonsense/,
    JUDGE,
    "if (!isApiFailure(error)) throw error;",
    "",
  ),
  edit(
    "a garbled ruling is taken for a fail",
    "judge-checked",
    /nonsense about one bad answer.*pass: false/s,
    JUDGE,
    "if (!isApiFailure(error)) throw error;",
    "if (!isApiFailure(error)) agreed.push(!example.isGood);",
  ),
  edit(
    "a new case's errors are left out",
    "gate-blind-spots",
    /second is a new case/,
    SCORES,
    "const errors = sum(candidate,",
    "candidate = candidate.filter((now) => baseline.some((was) => was.id === now.id));\nconst errors = sum(candidate,",
  ),
];

export const right: Right[] = [
  {
    name: "z compares only the cases that both runs have",
    edits: {
      [SCORES]: [
        [
          "const drop = standardErrorsLost(baseline, candidate);",
          "const shared = (run, other) => run.filter(({ id }) => other.some((score) => score.id === id));\nconst drop = standardErrorsLost(shared(baseline, candidate), shared(candidate, baseline));",
        ],
      ],
    },
  },
  {
    name: "pauses after errors, a z that is not pooled, and a garbled ruling that counts against the judge",
    edits: {
      [HARNESS]: [
        [
          "score[outcome] += 1;",
          'if (outcome === "errors") await new Promise((go) => setTimeout(go, 5000));\nscore[outcome] += 1;',
        ],
      ],
      [SCORES]: [
        [
          Z,
          "drop / Math.sqrt([[baseline, before], [candidate, after]].reduce((all, [run, n]) => all + (passesIn(run) * (n - passesIn(run))) / n ** 3, 0))",
        ],
      ],
      [JUDGE]: [
        [
          "if (!isApiFailure(error)) throw error;",
          "if (isApiFailure(error)) await new Promise((go) => setTimeout(go, 5000));\nelse agreed.push(false);",
        ],
      ],
    },
  },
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
