import type { Right, Wrong } from "../../corpus.ts";
import { fromDrill } from "../../from-drill.ts";

const BUDGET = "06-sessions/history-budget.ts";

/** A history-budget.ts whose trimHistory has this body. */
const trimming = (body, budget = 2000) => ({
  [BUDGET]: `
    import { Agent, run } from "@openai/agents";
    import { encode } from "gpt-tokenizer";
    export const HISTORY_BUDGET_TOKENS = ${budget};
    const size = (items) => encode(JSON.stringify(items)).length;
    export async function trimHistory(history, incoming) {
      const starts = history.flatMap((item, index) => (item.role === "user" ? [index] : []));
      ${body}
    }`,
});

/** Sets `from` to the oldest user message from which `measure` fits `limit`, or else the last. */
const cutAt = (measure, limit = "HISTORY_BUDGET_TOKENS") => `
  let from = starts.at(-1) ?? 0;
  for (const start of starts.toReversed()) {
    if ((${measure})(history.slice(start)) > ${limit}) break;
    from = start;
  }`;
const KEPT = "kept.flatMap(({ exchange }) => exchange)";
const KEEP = "return [...history.slice(from), ...incoming];";
const TEXT_LENGTH = `(items) => items.map((item) =>
  item.arguments ? item.name + item.arguments : item.output?.text ?? item.content?.[0]?.text ?? item.content ?? "").join("").length`;

export const wrong: Wrong[] = [
  {
    name: "history.slice(-N)",
    caughtBy: "keeps-tool-pairs",
    says: /without its call/,
    ...fromDrill("6a"),
  },
  {
    name: "the cut falls wherever the tokens run out",
    caughtBy: "keeps-tool-pairs",
    says: /without its call/,
    edits: trimming(`
      let from = starts.at(-1) ?? 0;
      while (from > 0 && size(history.slice(from - 1)) <= HISTORY_BUDGET_TOKENS) from--;
      ${KEEP}`),
  },
  {
    name: "old tool results are dropped, and their calls kept",
    caughtBy: "keeps-tool-pairs",
    says: /without its result/,
    edits: trimming(`${cutAt("size")}
      return [...history.filter((item, index) => index >= from && (index >= starts.at(-1) || !item.output)), ...incoming];`),
  },
  {
    name: "trimming drops everything",
    caughtBy: "keeps-last-exchange",
    says: /left out/,
    edits: trimming("return incoming;"),
  },
  {
    name: "trimming forgets the new input",
    caughtBy: "keeps-last-exchange",
    says: /does not add the new input/,
    edits: trimming(`${cutAt("size")} return history.slice(from);`),
  },
  {
    name: "a last exchange over budget is dropped",
    caughtBy: "keeps-last-exchange",
    says: /over budget by itself/,
    edits: {
      [BUDGET]: [
        ["kept.length > 1 && ", ""],
        ["Math.floor", "Math.ceil"],
      ],
    },
  },
  {
    name: "the new input comes first",
    caughtBy: "keeps-last-exchange",
    says: /out of order.*`incoming` come after/s,
    ...fromDrill("6g"),
  },
  {
    name: "nothing is trimmed",
    caughtBy: "history-budget",
    says: /more than 5000 tokens/,
    edits: trimming("return [...history, ...incoming];", 4000),
  },
  {
    name: "only the customer's words are counted",
    caughtBy: "history-budget",
    says: /counts the tokens of all that it keeps/,
    edits: trimming(
      `${cutAt('(items) => size(items.filter((item) => item.role === "user"))')} ${KEEP}`,
    ),
  },
  {
    name: "the budget is out of range",
    caughtBy: "history-budget",
    says: /from 1000 to 4000/,
    edits: { [BUDGET]: [["3_000", "50_000"]] },
  },
  {
    name: "items are counted, not tokens",
    caughtBy: "long-logs",
    says: /pasted logs/,
    edits: trimming(`${cutAt("(items) => items.length", 60)} ${KEEP}`, 4000),
  },
  {
    name: "the exchange that passes the budget is kept",
    caughtBy: "long-logs",
    says: /pasted logs/,
    edits: trimming(`${cutAt("size")} from = starts[starts.indexOf(from) - 1] ?? from; ${KEEP}`),
  },
  {
    name: "the window slides at half the budget",
    caughtBy: "stable-prefix",
    says: /It moved 2\d times/,
    edits: trimming(`
      if (size(history) <= HISTORY_BUDGET_TOKENS) return [...history, ...incoming];
      ${cutAt("size", "HISTORY_BUDGET_TOKENS / 2")} ${KEEP}`),
  },
  {
    name: "every item is returned as a copy without its id",
    caughtBy: "keeps-last-exchange",
    says: /changed copy.*stores it again/s,
    edits: { [BUDGET]: [[KEPT, `${KEPT}.map((item) => ({ ...item, id: undefined }))`]] },
  },
  {
    name: "reasoning items are dropped",
    caughtBy: "keeps-last-exchange",
    says: /left out a reasoning item.*belongs with/s,
    edits: { [BUDGET]: [[KEPT, `${KEPT}.filter((item) => item.type !== "reasoning")`]] },
  },
  {
    name: "only the newest 200 items are looked at",
    caughtBy: "keeps-last-exchange",
    says: /110 tool calls/,
    edits: {
      [BUDGET]: [["of splitIntoExchanges(history)", "of splitIntoExchanges(history.slice(-200))"]],
    },
  },
  {
    name: "a short history's last exchange is sent twice",
    caughtBy: "keeps-last-exchange",
    says: /twice/,
    edits: trimming(
      "return [...history.slice(0, starts[1]), ...history.slice(starts.at(-1)), ...incoming];",
    ),
  },
  {
    name: "an old result that is too large is passed over",
    caughtBy: "keeps-tool-pairs",
    says: /without its result.*dropped by itself/s,
    edits: trimming(
      "return [...history.filter((item, index) => index >= starts.at(-1) || size([item]) < HISTORY_BUDGET_TOKENS), ...incoming];",
    ),
  },
  {
    name: "old tool results are returned shortened",
    caughtBy: "keeps-history",
    says: /second copy of a function_call_result.*trimHistory had returned it changed.*history-budget\.ts/s,
    edits: trimming(`${cutAt("size")}
      const shorten = (item) => item.output ? { ...item, output: { type: "text", text: "(old)" } } : item;
      return [...history.slice(from, starts.at(-1)).map(shorten), ...history.slice(starts.at(-1) ?? 0), ...incoming];`),
  },
  {
    name: "old reasoning items are dropped, and Billing reasons",
    caughtBy: "history-budget",
    says: /dropped a reasoning item.*Look at steps\/06-sessions\/history-budget\.ts/s,
    edits: {
      "03-triage/agents.ts": [
        [
          'name: "Billing",',
          'name: "Billing", model: "gpt-5", modelSettings: { reasoning: { effort: "low" } },',
        ],
        [
          'name: "Triage",',
          'name: "Triage", model: "gpt-5", modelSettings: { reasoning: { effort: "low" } },',
        ],
      ],
      ...trimming(`${cutAt("size")}
      return [...history.filter((item, index) => index >= from && (index >= starts.at(-1) || item.type !== "reasoning")), ...incoming];`),
    },
  },
  {
    name: "the tokenizer is left to refuse special tokens",
    caughtBy: "special-tokens",
    says: /special tokens/,
    edits: { [BUDGET]: [[", { disallowedSpecial: new Set() }", ""]] },
  },
];

export const right: Right[] = [
  {
    name: "the newest 60 items, from a user message, on a budget of 4,000",
    edits: trimming(`${cutAt("(items) => items.length", 60)} ${KEEP}`, 4000),
  },
  {
    name: "four characters a token, of the text alone, on a budget of 1,000",
    edits: trimming(`${cutAt(TEXT_LENGTH, "HISTORY_BUDGET_TOKENS * 4")} ${KEEP}`, 1000),
  },
  {
    name: "four characters a token, in jumps of five exchanges",
    strict: true,
    edits: trimming(
      `${cutAt(TEXT_LENGTH, "HISTORY_BUDGET_TOKENS * 4")}
      from = starts[Math.ceil(starts.indexOf(from) / 5) * 5] ?? starts.at(-1) ?? 0;
      ${KEEP}`,
      4000,
    ),
  },
  {
    name: "only the last exchange is kept, in place",
    noted: /trimHistory kept 1\./,
    edits: trimming(
      "history.splice(0, starts.at(-1) ?? 0); history.push(...incoming); return history;",
    ),
  },
  {
    name: "a model summarises what is cut",
    edits: trimming(`${cutAt("size", "HISTORY_BUDGET_TOKENS - 300")}
      if (from === 0) return [...history, ...incoming];
      const summariser = new Agent({ name: "Summariser", instructions: "Summarise this conversation in one sentence." });
      const said = history.slice(0, from).filter((item) => item.role === "user").slice(-5).map((item) => item.content);
      const { finalOutput } = await run(summariser, said.join("\\n"));
      return [{ role: "system", content: "Earlier: " + finalOutput }, ...history.slice(from), ...incoming];`),
  },
];
