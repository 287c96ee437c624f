// A question's way to the product docs and back: what step 7 builds, and step 8 keeps.
import { HOW_TOS } from "../../../fixtures/acme/messages.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { DeskArgs, DeskStep } from "../../course/contract/desk.ts";
import { CheckFailure, type Finding } from "../../kit/check.ts";
import { variations } from "../../kit/fields.ts";
import { show } from "../../kit/text.ts";
import { searchCall } from "../acme/intent.ts";
import type { AcmeCheck, AcmeWorld } from "../acme/world.ts";
import { Desk, type Exchange } from "../desk/desk.ts";
import { expectAnsweredBy } from "../desk/outcomes.ts";
import { answerOf, callsBy, toolCallsOf } from "../evidence/model-calls.ts";
import { type Inquiry, Researcher } from "../research/researcher.ts";

export const SEARCH_FILE = "07-docs-search/search-docs.ts";
export const SEARCH_TOOL = "search_docs";

/** Ways to fill a structured answer that are tried before the desk is failed. */
const MOST_VARIATIONS = 16;

export interface Research {
  question: string;
  /** How the researcher's prompt was read. */
  rules: Researcher["rules"];
  /** The researcher's last request, and what it answered. */
  call: ModelCall;
  answer: string;
  /** What Technical was told of it. */
  told: string;
  /** What the customer got. */
  reply: string;
}

/**
 * Asks the desk a question, and sees that Technical answers it after a search of the docs. Where the
 * researcher's answer has fields of the learner's own, it fills them in other ways until `isGood`.
 */
export async function research(
  world: AcmeWorld,
  desk: Desk,
  { plan, ...inquiry }: Inquiry & Pick<DeskArgs, "plan">,
  isGood: (found: Research) => boolean = () => true,
): Promise<Research> {
  const { question } = inquiry;
  const researcher = new Researcher(world, inquiry);
  world.model.cue(question, { to: "Technical", calls: [searchCall(question)] });
  const ask = async (): Promise<Research> => {
    const { conversationId } = world.context();
    const exchange = await researcher.during(() => desk.send(question, { conversationId, plan }));
    return { ...expectResearch(desk, exchange), rules: researcher.rules };
  };

  const first = await ask();
  if (isGood(first)) return first;
  for (const fields of [...variations(researcher.choices, MOST_VARIATIONS)].slice(1)) {
    researcher.fields = fields;
    const found = await ask();
    if (isGood(found)) return found;
  }
  return first;
}

function expectResearch(desk: Desk, exchange: Exchange): Omit<Research, "rules"> {
  const { text: question } = exchange;
  expectAnsweredBy(desk, exchange, "Technical");

  const [technical] = callsBy(exchange.calls, "Technical");
  const offered = technical?.prompt.tools.map(({ name }) => name) ?? [];
  if (technical && !offered.includes(SEARCH_TOOL)) {
    throw new CheckFailure({
      expected: `The Technical that Triage hands off to has the tool ${SEARCH_TOOL}.`,
      happened: `Its tools were ${offered.join(", ")}.`,
      file: desk.file,
      advice: "A handoff holds the agent that it leads to. Which Technical does Triage's hold?",
      mark: { call: technical, note: `no ${SEARCH_TOOL}` },
    });
  }

  const call = callsBy(exchange.calls, "researcher").at(-1);
  const answer = answerOf(call);
  if (!call || answer === undefined) {
    throw new CheckFailure({
      expected: `For ${show(question)}, Technical calls ${SEARCH_TOOL}, and a researcher searches the docs.`,
      file: SEARCH_FILE,
      ...whyNoResearch(exchange.calls),
    });
  }
  const { reply } = exchange.result;
  // A Technical that stops at its tool makes no request that shows the result.
  const last = callsBy(exchange.calls, "Technical").at(-1);
  const result = last?.prompt.items.findLast((item) => item.type === "result");
  const told = answerOf(last) !== undefined && result ? result.output : reply;
  return { question, call, answer, told, reply };
}

function whyNoResearch(calls: ModelCall[]): Pick<Finding, "happened" | "advice" | "hints"> {
  if (!calls.flatMap(toolCallsOf).some(({ name }) => name === SEARCH_TOOL)) {
    return {
      happened: `Technical did not call ${SEARCH_TOOL}.`,
      advice: "Does a setting such as toolChoice keep it from calling its tools?",
      hints: [
        "Technical has the tool, but its model was not allowed to call it.",
        "Remove toolChoice from Technical's modelSettings, and from the Runner's.",
      ],
    };
  }
  if (callsBy(calls, "researcher").length > 0) {
    return {
      happened: "The researcher's request failed.",
      advice: "Which store does it name?",
      hints: [
        "Technical reaches the researcher. The API refused the researcher's request, for the cause above.",
        "Pass process.env.DOCS_VECTOR_STORE_ID to fileSearchTool().",
      ],
    };
  }
  if (calls.some(({ api }) => api === "chat")) {
    return {
      happened: "The desk uses Chat Completions, where the SDK refuses a hosted tool.",
      advice: "File search needs the Responses API, which is the SDK's default.",
      hints: [
        "The tool is connected, but a hosted tool works only with the Responses API.",
        'Remove setOpenAIAPI("chat_completions"), or whatever else chooses Chat Completions.',
      ],
    };
  }
  return {
    happened: `${SEARCH_TOOL} was called, but no request had hosted file search.`,
    advice: "Does the tool run an agent, and is fileSearchTool among that agent's tools?",
    hints: [
      "Technical has the tool and calls it, so the cause is in search-docs.ts.",
      "Give the researcher tools: [fileSearchTool(storeId)], and export researcher.asTool(…) as searchDocs.",
    ],
  };
}

/** From step 8 on. */
export function keepsDocsSearch(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-docs-search",
    about: { agent: "Technical" },
    title: "how-to questions are still answered from the docs",
    hints: [
      "Step 3's Technical has no search_docs. Which agents does this step's run use?",
      "Build Triage as your step 7 does, with a handoff to the Technical that has the tool.",
    ],
    async run(world) {
      const desk = await Desk.open(world, step);
      await research(world, desk, { ...HOW_TOS[0], plan: "free" });
    },
  };
}
