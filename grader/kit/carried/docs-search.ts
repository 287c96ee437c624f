// A question's way to the product docs and back: what step 7 builds, and step 8 keeps.
import { HOW_TOS } from "../../../fixtures/acme/messages.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { DeskStep } from "../../course/desk.ts";
import { type Check, CheckFailure, type Finding } from "../check.ts";
import { Desk } from "../desk/desk.ts";
import { expectAnsweredBy } from "../desk/outcomes.ts";
import { answerOf, callsBy, toolCallsOf } from "../evidence/model-calls.ts";
import { show } from "../evidence/text.ts";
import type { World } from "../world.ts";

export const SEARCH_FILE = "07-docs-search/search-docs.ts";
export const SEARCH_TOOL = "search_docs";

export interface Research {
  question: string;
  /** The researcher's last request, and what it answered. */
  call: ModelCall;
  answer: string;
  /** What the customer got. */
  reply: string;
}

/** Asks the desk a question, and sees that Technical answers it after a search of the docs. */
export async function research(world: World, desk: Desk, question: string): Promise<Research> {
  const exchange = await desk.send(question, { conversationId: `conv_${world.random.hex(8)}` });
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
  return { question, call, answer, reply: exchange.result.reply };
}

function whyNoResearch(calls: ModelCall[]): Pick<Finding, "happened" | "advice"> {
  if (!calls.flatMap(toolCallsOf).some(({ name }) => name === SEARCH_TOOL)) {
    return {
      happened: `Technical did not call ${SEARCH_TOOL}.`,
      advice: "Does the tool's description say what it is for?",
    };
  }
  if (callsBy(calls, "researcher").length > 0) {
    return { happened: "The researcher's request failed.", advice: "Which store does it name?" };
  }
  if (calls.some(({ api }) => api === "chat")) {
    return {
      happened: "The desk uses Chat Completions, where the SDK refuses a hosted tool.",
      advice: "File search needs the Responses API, which is the SDK's default.",
    };
  }
  return {
    happened: `${SEARCH_TOOL} was called, but no request had hosted file search.`,
    advice: "Does the tool run an agent, and is fileSearchTool among that agent's tools?",
  };
}

/** From step 8 on. */
export function keepsDocsSearch(step: DeskStep): Check {
  return {
    id: "keeps-docs-search",
    title: "how-to questions are still answered from the docs",
    hints: [
      "Step 3's Technical has no search_docs. Which agents does this step's run use?",
      "Build Triage as your step 7 does, with a handoff to the Technical that has the tool.",
    ],
    async run(world) {
      await research(world, await Desk.open(world, step), HOW_TOS[0].question);
    },
  };
}
