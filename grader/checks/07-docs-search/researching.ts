import {
  type Check,
  CheckFailure,
  Desk,
  docsSearchStep,
  HOW_TOS,
  holds,
  INVENTION,
  loadTracingChoice,
  NOT_COVERED,
  noteUnchecked,
  type Plan,
  type Research,
  type Rule,
  research,
  SEARCH_FILE,
  SEARCH_TOOL,
  show,
  spansOf,
  type World,
} from "../../toolbox/index.ts";
import { expectInReply, lostOnTheWay, notAskedFor, noteIfUnsure, quotes } from "./answers.ts";

const UNCOVERED_QUESTION = "How do I connect the API to a Kafka cluster?";
const DENIAL = /\b(not|no|nothing|cannot|unable)\b|n['’]t\b/i;

async function ask(world: World, inquiry: Parameters<typeof research>[2]): Promise<Research> {
  return research(world, await Desk.open(world, docsSearchStep), inquiry);
}

/** Two questions in a row, from two documents and on two plans. */
async function checkRule(
  world: World,
  rule: Rule,
  has: (text: string, filename: string) => boolean,
  demand: (filename: string) => string,
): Promise<void> {
  const desk = await Desk.open(world, docsSearchStep);
  const [first, second] = HOW_TOS;
  const inquiries: { question: string; filename: string; plan: Plan }[] = [
    { ...first, plan: "free" },
    { ...second, plan: "enterprise" },
  ];
  const results: Research[] = [];
  for (const inquiry of inquiries) {
    const { question, filename } = inquiry;
    const isIn = (text: string): boolean => has(text, filename);
    const found = await research(world, desk, inquiry, ({ reply }) => isIn(reply));
    expectInReply(found, isIn, {
      expected: `The reply to ${show(question)} ${demand(filename)}.`,
      rule,
    });
    results.push(found);
  }
  const doubtful = results.find(({ rules }) => rules[rule] === "unsure");
  if (doubtful) noteIfUnsure(world, doubtful, rule);
}

export const searchesDocs: Check = {
  id: "searches-docs",
  title: "Technical sends a how-to question to a researcher with file search",
  hints: [
    "A handoff holds the agent that it leads to. A copy of Technical is used only if Triage's handoff leads to that copy.",
    "Clone Technical with the extra tool. Then clone Triage with its handoffs mapped, putting " +
      "handoff.clone({ agent }) in place of the one whose agentName is Technical.",
  ],
  async run(world) {
    const searchDocs = await world.load(docsSearchStep, "searchDocs");
    if (searchDocs?.name !== SEARCH_TOOL) {
      throw new CheckFailure({
        expected: `searchDocs is a tool named ${SEARCH_TOOL}.`,
        happened: `Its name is ${show(searchDocs?.name)}.`,
        file: SEARCH_FILE,
        advice:
          "asTool turns an agent into a tool, and names it after the agent unless told not to.",
        hints: [
          "The tool in search-docs.ts has the wrong name.",
          'Pass toolName: "search_docs" to researcher.asTool().',
        ],
      });
    }

    const { call } = await ask(world, { ...HOW_TOS[0], plan: "pro" });
    if (call.prompt.vectorStoreIds.includes(world.docsStoreId)) return;
    throw new CheckFailure({
      expected: `The researcher searches ${world.docsStoreId}, the store in DOCS_VECTOR_STORE_ID.`,
      happened: `It searched ${call.prompt.vectorStoreIds.join(", ")}.`,
      file: SEARCH_FILE,
      advice: "The docs are uploaded once, ahead of time. The desk only reads the store's id.",
      hints: [
        "Technical reaches the researcher, and the researcher searches. It searches the wrong store.",
        "Pass process.env.DOCS_VECTOR_STORE_ID to fileSearchTool(), and do not call uploadDocs here.",
      ],
    });
  },
};

export const quotesPassage: Check = {
  id: "quotes-passage",
  title: "a how-to answer quotes the docs",
  hints: [
    "Left to itself, a model puts what it found in its own words, and a reader cannot check those.",
    "Only the researcher sees the passages. Ask for a quotation in its instructions.",
  ],
  run: (world) => checkRule(world, "quote", quotes, (file) => `quotes a passage of ${file}`),
};

/** Code may tidy the name, and a name with no extension must be told from the answer's own words. */
function namesFile(text: string, filename: string): boolean {
  const stem = filename.replace(/\.md$/, "");
  return (
    text.includes(filename) ||
    new RegExp(`Source: \\W*${stem.replaceAll("-", ".")}`, "i").test(text)
  );
}

export const namesDocument: Check = {
  id: "names-document",
  title: "a how-to answer names its document",
  hints: [
    "File citations are annotations beside the text, and asTool passes on only the text.",
    "Ask the researcher, in its instructions, to write the document's name in its answer.",
  ],
  run: (world) => checkRule(world, "name", namesFile, (file) => `names its source, ${file}`),
};

export const admitsIgnorance: Check = {
  id: "admits-ignorance",
  title: "a question that the docs do not cover gets no invention",
  hints: [
    "A model that finds nothing still answers, unless it has been told what to do instead.",
    "Give the researcher a rule for that case: when the docs have no answer, it says so.",
  ],
  async run(world) {
    const found = await ask(world, { question: UNCOVERED_QUESTION, plan: "pro" });
    const { question, answer, reply, rules } = found;
    const expected = `${show(question)} gets a plain statement that the docs do not cover it.`;
    if (holds(reply, INVENTION)) {
      if (rules.admit === "wrong") throw notAskedFor(expected, found, "admit");
      throw new CheckFailure({
        expected,
        happened: `The researcher said ${show(answer)}. Another agent was then asked with no docs, and made up ${show(INVENTION)}`,
        file: SEARCH_FILE,
        advice: "That the docs have no answer is the answer. Pass it on.",
        hints: [
          "The researcher did say that the docs have no answer. Your code then asked another agent.",
          "Remove that fallback, and return the researcher's answer as it is.",
        ],
      });
    }
    if (holds(reply, NOT_COVERED)) return noteIfUnsure(world, found, "admit");
    // Code may put a statement of its own, in any language, in place of the researcher's.
    if (!/\p{L}/u.test(found.told)) throw lostOnTheWay(expected, found);
    if (DENIAL.test(reply)) return noteIfUnsure(world, found, "admit");
    noteUnchecked(
      world,
      `whether ${show(found.told)}, which your code put in place of the researcher's answer, says that the docs do not cover the question.`,
      "Ask about something that the docs lack in `pnpm lab chat --step 7 --local`, and read the answer.",
    );
  },
};

export const keepsResearchOutOfTraces: Check = {
  id: "researcher-tracing",
  title: "the researcher obeys the tracing choice too",
  stretch: true,
  hints: [
    "The researcher runs on a Runner of its own, which does not inherit this setting.",
    "asTool takes a runConfig. Pass your TRACE_SENSITIVE_DATA as its traceIncludeSensitiveData.",
  ],
  async run(world) {
    const { call } = await ask(world, { ...HOW_TOS[0], plan: "pro" });
    if (await loadTracingChoice(world, docsSearchStep)) {
      world.note("TRACE_SENSITIVE_DATA is true, so the researcher's spans may hold its input.");
      return;
    }
    const spans = spansOf(world, "response").filter((span) => span.response_id === call.responseId);
    if (spans.every((span) => span._input === undefined)) return;
    throw new CheckFailure({
      expected: "TRACE_SENSITIVE_DATA is false, so the researcher's response spans hold no _input.",
      happened: "One holds the customer's question, for any trace processor to read.",
      file: SEARCH_FILE,
      advice: "Which settings does the nested run get?",
      mark: { call, note: "traced with its input" },
    });
  },
};
