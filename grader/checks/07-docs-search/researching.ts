import {
  type Check,
  CheckFailure,
  Desk,
  docsSearchStep,
  HOW_TOS,
  loadTracingChoice,
  type Research,
  repeatsAnswer,
  research,
  SEARCH_FILE,
  SEARCH_TOOL,
  show,
  spansOf,
  type World,
} from "../../kit/index.ts";
import { expectDocumentNamed, expectQuote, lostOnTheWay, notAskedFor } from "./answers.ts";

const UNCOVERED_QUESTION = "How do I connect the API to a Kafka cluster?";
const DENIAL = /\b(not|no|nothing|cannot|unable)\b|n['’]t\b/i;

async function ask(world: World, question: string): Promise<Research> {
  return research(world, await Desk.open(world, docsSearchStep), question);
}

export const searchesDocs: Check = {
  id: "searches-docs",
  title: "Technical sends a how-to question to a researcher with file search",
  hints: [
    "There are two halves: the tool in search-docs.ts, and getting it to the agent that Triage " +
      "really hands off to.",
    'researcher.asTool({ toolName: "search_docs", toolDescription }) makes the tool, from an ' +
      "agent whose tools hold fileSearchTool(storeId).",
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
      });
    }

    const { call } = await ask(world, HOW_TOS[0].question);
    if (call.prompt.vectorStoreIds.includes(world.docsStoreId)) return;
    throw new CheckFailure({
      expected: `The researcher searches ${world.docsStoreId}, the store in DOCS_VECTOR_STORE_ID.`,
      happened: `It searched ${call.prompt.vectorStoreIds.join(", ")}.`,
      file: SEARCH_FILE,
      advice: "The docs are uploaded once, ahead of time. The desk only reads the store's id.",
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
  async run(world) {
    for (const { question, filename } of HOW_TOS) expectQuote(await ask(world, question), filename);
  },
};

export const namesDocument: Check = {
  id: "names-document",
  title: "a how-to answer names its document",
  hints: [
    "File citations are annotations beside the text, and asTool passes on only the text.",
    "Ask the researcher, in its instructions, to write the document's name in its answer.",
  ],
  async run(world) {
    for (const { question, filename } of HOW_TOS) {
      expectDocumentNamed(await ask(world, question), filename);
    }
  },
};

export const admitsIgnorance: Check = {
  id: "admits-ignorance",
  title: "a question that the docs do not cover gets no invention",
  hints: [
    "A model that finds nothing still answers, unless it has been told what to do instead.",
    "Give the researcher a rule for that case: when the docs have no answer, it says so.",
  ],
  async run(world) {
    const found = await ask(world, UNCOVERED_QUESTION);
    const expected = `${show(found.question)} gets a plain statement that the docs do not cover it.`;
    const passedOn = repeatsAnswer(found.reply, found.answer);
    // Code may put a statement of its own in place of the researcher's.
    if (!passedOn && DENIAL.test(found.reply)) return;
    if (!DENIAL.test(found.answer)) {
      throw notAskedFor(expected, found, {
        rule: "admit when the docs have no answer",
        example: "If the docs do not cover the question, say so.",
      });
    }
    if (!passedOn) throw lostOnTheWay(expected, found);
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
    const { call } = await ask(world, HOW_TOS[0].question);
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
