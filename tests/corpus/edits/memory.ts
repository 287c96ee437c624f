import type { Right, Wrong } from "../corpus.ts";

const [DESK, STORE, SUMMARY] = ["desk", "store", "summary"].map(
  (name) => `extras/memory/${name}.ts`,
);

function mistake(
  name: string,
  caughtBy: string,
  says: RegExp,
  file: string,
  ...edits: [string, string][]
): Wrong {
  return { name, caughtBy, says, edits: { [file]: edits } };
}

export const wrong: Wrong[] = [
  {
    name: "a summary is made without the last one",
    caughtBy: "recalls-turn-2",
    says: /message 60 had lost .* from message 2/,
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
    says: /Message 1 was/,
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
    says: /the exchange that asked to be forgotten/,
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
  mistake(
    "a long last exchange is cut",
    "summarises-once",
    /last exchange is sent word for word/,
    SUMMARY,
    ["half.length > 0", "true"],
  ),
  mistake(
    "the turn of a cut is sent the old summary",
    "summarises-once",
    /held an older one/,
    SUMMARY,
    ["[...noteOf(text), ...kept]", "[...noteOf(summary.text || text), ...kept]"],
  ),
  mistake(
    "the tokenizer keeps its defaults",
    "special-tokens",
    /endoftext.*special tokens/s,
    SUMMARY,
    [", { disallowedSpecial: new Set() })", ")"],
  ),
  mistake("tokens are guessed from characters", "summarises-once", /one carried/, SUMMARY, [
    "countTokens(JSON.stringify(items), { disallowedSpecial: new Set() })",
    "JSON.stringify(items).length / 4",
  ]),
  mistake(
    "facts are left out once there is a summary",
    "recalls-turn-2",
    /At message \d+:.*The request lacked the fact/s,
    DESK,
    ["facts.length > 0", "facts.length > 0 && !summary.text"],
  ),
  mistake(
    "a turn with a tool call stores its message twice",
    "recalls-turn-2",
    /once each and in order/,
    DESK,
    [
      "[incoming, ...result.output]",
      "[incoming, ...(result.output.length > 1 ? [incoming] : []), ...result.output]",
    ],
  ),
  mistake(
    "a failure with no earlier summary sends everything",
    "summary-fails",
    /one carried/,
    SUMMARY,
    [
      "  if (!text) return [",
      "  if (!text && !summary.text) return recent;\n  if (!text) return [",
    ],
  ),
  mistake(
    "only a turn's last fact is saved",
    "facts-outlive",
    /saved four facts/,
    DESK,
    ["await saveFact(message, key, value);", "message.fact = [key, value];"],
    [
      "  return result.final",
      "  if (message.fact) await saveFact(message, ...message.fact);\n  return result.final",
    ],
  ),
  mistake("a new summary waits in a shared variable", "stays-private", /its summary/, SUMMARY, [
    "const text = await summarise(summary.text, history.slice(summary.covers, covers));",
    "recall.made = summarise(summary.text, history.slice(summary.covers, covers)); await recall.made; const text = await recall.made;",
  ]),
  mistake(
    "a correction deletes everyone's fact of that key",
    "corrects",
    /another customer had corrected/,
    STORE,
    [
      "value: string): Promise<void> {",
      'value: string): Promise<void> { if ((await loadFacts(message)).some((fact) => fact.startsWith(key))) await message.pool.query("DELETE FROM memory_facts WHERE key = $1", [key]);',
    ],
  ),
  mistake(
    "a customer's conversations are listed in a variable",
    "forgets",
    /before a restart/,
    STORE,
    [
      "  if (!rows[0]) throw",
      "  (migrate[customerId] ??= new Set()).add(conversationId);\n  if (!rows[0]) throw",
    ],
    ["const { id } of rows", "const id of migrate[customerId]"],
  ),
  mistake(
    "forgetting blanks everyone's summary",
    "forgets",
    /Another customer lost a summary/,
    STORE,
    [
      "  // The list goes last",
      "  await pool.query(\"UPDATE memory_conversations SET summary = '', covers = 0\");\n  // The list goes last",
    ],
  ),
  mistake(
    "being forgotten is a flag that all runs share",
    "forgets",
    /open at the time/,
    DESK,
    ["await forgetCustomer(message);", "await forgetCustomer(message); toolsFor.forgot = true;"],
    ["  const session =", "  toolsFor.forgot = false;\n  const session ="],
    ["(await isForgotten(message))", "toolsFor.forgot"],
  ),
  mistake(
    "a forgotten conversation is never stored again",
    "forgets",
    /last exchange/,
    DESK,
    [
      "await forgetCustomer(message);",
      "await forgetCustomer(message); toolsFor[message.conversationId] = true;",
    ],
    ["(await isForgotten(message))", "toolsFor[message.conversationId]"],
  ),
  mistake(
    "a fact is saved after forget_me, in the same turn",
    "forgets",
    /forget_me and then remember_fact.*memory_facts/s,
    STORE,
    [
      "SELECT customer_id, $2, $3 FROM memory_conversations WHERE conversation_id = $1",
      "VALUES ($1, $2, $3)",
    ],
    ["[message.conversationId, key, value]", "[message.customerId, key, value]"],
  ),
  mistake(
    "a fact may be of any length, and is not counted",
    "recalls-turn-2",
    /one carried.*very long fact/s,
    DESK,
    [".max(MAX_FACT_LENGTH)", ""],
    [" - tokensIn(known)", ""],
  ),
  mistake(
    "a copy of each summary is left in another schema",
    "forgets",
    /archive\.summaries still holds/,
    STORE,
    [
      "    CREATE INDEX",
      "CREATE SCHEMA IF NOT EXISTS archive; CREATE TABLE IF NOT EXISTS archive.summaries (body text);\n    CREATE INDEX",
    ],
    [
      '"UPDATE memory_conversations',
      '"WITH copy AS (INSERT INTO archive.summaries VALUES ($2)) UPDATE memory_conversations',
    ],
  ),
];

export const right: Right[] = [
  {
    name: "the tool shortens a long fact, and erasing waits for the end of the run",
    strict: true,
    edits: {
      [DESK]: [
        [".max(MAX_FACT_LENGTH)", ""],
        [
          "saveFact(message, key, value)",
          "saveFact(message, key, value.slice(0, MAX_FACT_LENGTH))",
        ],
        ["await forgetCustomer(message);", "message.erase = true;"],
        [
          "  return result.final",
          "  if (message.erase) await forgetCustomer(message);\n  return result.final",
        ],
      ],
    },
  },
  {
    name: "the summary is made after the turn, and tools are called one at a time",
    strict: true,
    edits: {
      [DESK]: [
        [
          "await recall(message, summary, await session.getItems(), budget)",
          "await recall(message, summary, await session.getItems(), budget, false)",
        ],
        [
          "tools: toolsFor(message)",
          "tools: toolsFor(message), modelSettings: { parallelToolCalls: false }",
        ],
        [
          "  return result.final",
          "  await recall(message, summary, await session.getItems(), budget - 100, true);\n  return result.final",
        ],
      ],
      [SUMMARY]: [
        ["  budget: number,\n)", "  budget: number, mayCut,\n)"],
        [
          "  // Cutting to half",
          "  if (!mayCut) return [...noteOf(summary.text), ...fitting];\n  // Cutting to half",
        ],
      ],
    },
  },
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
