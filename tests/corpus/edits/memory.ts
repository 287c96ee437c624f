import type { Right, Wrong } from "../corpus.ts";

const [DESK, STORE, SUMMARY] = ["desk", "store", "summary"].map(
  (name) => `extras/memory/${name}.ts`,
);

export const wrong: Wrong[] = [
  {
    name: "a summary is made without the last one",
    caughtBy: "recalls-turn-2",
    says: /Turn 60 had lost .* from turn 2/,
    edits: { [SUMMARY]: [["{ earlier, items }", "{ items }"]] },
  },
  {
    name: "the window slides, with a summary in each turn",
    caughtBy: "recalls-turn-2",
    says: /at most 20 summaries/,
    edits: { [SUMMARY]: [["room / 2", "room"]] },
  },
  {
    name: "each cut summarises from the first item",
    caughtBy: "summarises-once",
    says: /turn 1 was/,
    edits: { [SUMMARY]: [["slice(summary.covers, covers)", "slice(0, covers)"]] },
  },
  {
    name: "the note of facts is stored with the turn",
    caughtBy: "session-stays-clean",
    says: /It holds the user message "Known/,
    edits: { [DESK]: [["[incoming, ...result.output]", "[...known, incoming, ...result.output]"]] },
  },
  {
    name: "the count moves on after a failure",
    caughtBy: "summary-fails",
    says: /failed or refused.*had lost/s,
    edits: {
      [SUMMARY]: [
        [
          "  if (!text) return [",
          "  if (!text) await saveSummary(message, { ...summary, covers });\n  if (!text) return [",
        ],
      ],
    },
  },
  {
    name: "a blank summary is saved",
    caughtBy: "summary-fails",
    says: /answered with nothing/,
    edits: { [SUMMARY]: [["finalOutput?.trim()", "finalOutput"]] },
  },
  {
    name: "facts are read only when a conversation starts",
    caughtBy: "facts-outlive",
    says: /already open/,
    edits: {
      [DESK]: [
        [
          "await loadFacts(message)",
          "(await session.getItems()).length ? [] : await loadFacts(message)",
        ],
      ],
    },
  },
  {
    name: "the tools read the customer from a shared variable",
    caughtBy: "stays-private",
    says: /from a fact|two customers wrote at once/,
    edits: {
      [DESK]: [
        ["const MAX_FACT_LENGTH", "let current;\nconst MAX_FACT_LENGTH"],
        ["saveFact(message,", "saveFact(current,"],
        ["  const session =", "  current = message;\n  const session ="],
      ],
    },
  },
  {
    name: "the first value of a fact wins",
    caughtBy: "corrects",
    says: /not sent the old value/,
    edits: { [STORE]: [["DO UPDATE SET value = excluded.value", "DO NOTHING"]] },
  },
  {
    name: "the turn that asks to be forgotten is stored",
    caughtBy: "forgets",
    says: /the message that asked to be forgotten/,
    edits: { [DESK]: [["if (!(await isForgotten(message))) ", ""]] },
  },
  {
    name: "only this conversation's session is cleared",
    caughtBy: "forgets",
    says: /session_items still holds .* from a message/,
    edits: {
      [STORE]: [
        [
          "forgetCustomer({ pool, customerId }",
          "forgetCustomer({ pool, customerId, conversationId }",
        ],
        ["PostgresSession(pool, id)", "PostgresSession(pool, conversationId)"],
      ],
    },
  },
  {
    name: "a summary may be of any length",
    caughtBy: "long-summary",
    says: /one carried/,
    edits: { [SUMMARY]: [["> SUMMARY_TOKENS", "> Infinity"]] },
  },
  {
    name: "the summary is a system message",
    caughtBy: "notes-are-data",
    says: /The summary was in/,
    edits: { [SUMMARY]: [["run, user }", "run, system as user }"]] },
  },
  {
    name: "after a failure only the old summary is sent",
    caughtBy: "summary-fails",
    says: /last exchange.*summariser was failing/s,
    edits: { [SUMMARY]: [[", ...fitting]", "]"]] },
  },
];

export const right: Right[] = [
  {
    name: "the run ends at forget_me",
    edits: {
      [DESK]: [
        [
          "tools: toolsFor(message)",
          'tools: toolsFor(message), toolUseBehavior: { stopAtToolNames: ["forget_me"] }',
        ],
      ],
    },
  },
  {
    name: "facts go in the instructions, and the summariser has structured output",
    edits: {
      [DESK]: [
        ["instructions: INSTRUCTIONS", 'instructions: [INSTRUCTIONS, ...facts].join("\\n")'],
        ["[...known, ...earlier", "[...earlier"],
      ],
      [SUMMARY]: [
        ["const SUMMARY_TOKENS", 'import { z } from "zod";\nconst SUMMARY_TOKENS'],
        ['name: "Summariser",', 'name: "Resumen", outputType: z.object({ texto: z.string() }),'],
        ["finalOutput?.trim()", "finalOutput?.texto.trim()"],
      ],
    },
  },
  {
    name: "facts come last, and the summariser is sent the items themselves",
    strict: true,
    edits: {
      [DESK]: [["[...known, ...earlier, incoming]", "[...earlier, incoming, ...known]"]],
      [SUMMARY]: [
        ["JSON.stringify({ earlier, items })", '[...noteOf(earlier), ...items, user("Sum up.")]'],
      ],
    },
  },
  {
    name: "a summary that fails is tried again, with pauses",
    strict: true,
    edits: {
      [SUMMARY]: [
        [
          "const text = await summarise(summary.text, history.slice(summary.covers, covers));",
          `let text;
          for (const pause of [0, 1000, 2000]) {
            if (pause) await new Promise((go) => setTimeout(go, pause));
            text = await summarise(summary.text, history.slice(summary.covers, covers));
            if (text) break;
          }`,
        ],
      ],
    },
  },
];
