import type { Right, Wrong } from "../corpus.ts";

const ESTIMATE = "extras/costs/estimate.ts";
const BATCH = "extras/costs/measure-batch.ts";
const CONVERSATION = "extras/costs/measure-conversation.ts";
const PLOT = "extras/costs/plot.ts";

const RETHROW = "if (!(error instanceof InputGuardrailTripwireTriggered)) throw error;";
const CUT =
  "if (earlier.length > WINDOW_TURNS) earlier = earlier.slice(-TURNS_AFTER_A_CUT[window]);";

export const wrong: Wrong[] = [
  {
    name: "the lesson's share as a constant",
    caughtBy: "estimate",
    says: /lesson's case is right/,
    edits: { [ESTIMATE]: [["screened * blockedShare", "screened * 0.08"]] },
  },
  {
    name: "a tripped run counted as free",
    caughtBy: "batch-counts",
    says: /Yours had \{ requests: 8/,
    edits: { [BATCH]: [["cost.blocked += 1;", "cost.blocked += 1;\ncontinue;"]] },
  },
  {
    name: "the mode ignored",
    caughtBy: "batch-counts",
    says: /sent anyway/,
    edits: { [BATCH]: [[', runInParallel: mode === "parallel"', ""]] },
  },
  {
    name: "every error counted as blocked",
    caughtBy: "batch-errors",
    says: /resolved with \{ blocked: 2/,
    edits: { [BATCH]: [[RETHROW, ""]] },
  },
  {
    name: "cached tokens read from a list as if it were an object",
    caughtBy: "history-whole",
    says: /Yours had \{ cachedTokens: 0/,
    edits: {
      [CONVERSATION]: [
        ["cachedTokensOf(state.usage)", "state.usage.inputTokensDetails.cached_tokens ?? 0"],
      ],
    },
  },
  {
    name: "replies left out of the history",
    caughtBy: "history-sliding",
    says: /not each with its reply/,
    edits: { [CONVERSATION]: [["[message, ...output]", "[message]"]] },
  },
  {
    name: "a jump that slides",
    caughtBy: "history-jumping",
    says: /holds exchanges 7 to 13.*exchanges 8 to 13.*what the cut left/s,
    edits: { [CONVERSATION]: [["earlier.length > WINDOW_TURNS", "costs.length > WINDOW_TURNS"]] },
  },
  {
    name: "cached tokens drawn on top of the input",
    caughtBy: "plot",
    says: /Its line had.*on top of it/s,
    edits: { [PLOT]: [["cells(inputTokens)", "cells(inputTokens + cachedTokens)"]] },
  },
  {
    name: "the mode is set on the shared guardrail",
    caughtBy: "batch-counts",
    says: /its own copy/s,
    edits: {
      [BATCH]: [
        [
          '{ ...scopeGuardrail, runInParallel: mode === "parallel" }',
          'Object.assign(scopeGuardrail, { runInParallel: mode === "parallel" })',
        ],
      ],
    },
  },
  {
    name: "a repeated message is run once",
    caughtBy: "batch-counts",
    says: /given 2 times/s,
    edits: { [BATCH]: [["of messages)", "of new Set(messages))"]] },
  },
  {
    name: "a guardrail's own error counts as blocked",
    caughtBy: "batch-errors",
    says: /classifier's provider/s,
    edits: {
      [BATCH]: [
        [
          "!(error instanceof InputGuardrailTripwireTriggered)",
          "!/Guardrail/.test(error.constructor.name)",
        ],
      ],
    },
  },
  {
    name: "bars are cut to a terminal's width",
    caughtBy: "plot",
    says: /Its line had.*greatest width/s,
    edits: { [PLOT]: [["${bar}", "${bar.slice(0, 120)}"]] },
  },
];

export const right: Right[] = [
  {
    name: "usage from the error's state, with all messages at once",
    strict: true,
    edits: {
      [BATCH]: [
        [
          "for (const text of messages) {",
          `await Promise.all(messages.map(async (text) => {
            const { state } = await run(desk, text, { context }).catch((error) => {
              if (error instanceof InputGuardrailTripwireTriggered) cost.blocked++;
              else throw error;
              return error;
            });
            cost.requests += state.usage.requests;
            cost.inputTokens += state.usage.inputTokens;
          }));
          for (const text of []) {`,
        ],
      ],
    },
  },
  {
    name: "replies rebuilt from their text, and nothing rounded to the nearest",
    strict: true,
    edits: {
      [ESTIMATE]: [["Math.round(", "("]],
      [CONVERSATION]: [
        [
          CUT,
          'if (window !== "whole" && earlier.length > 10) earlier.splice(0, window === "sliding" ? 1 : 6);',
        ],
        ["{ output, state }", "{ finalOutput, state }"],
        [
          "...output]",
          '{ role: "assistant", status: "completed", content: [{ type: "output_text", text: finalOutput }] }]',
        ],
      ],
      [PLOT]: [["Math.round", "Math.ceil"]],
    },
  },
];
