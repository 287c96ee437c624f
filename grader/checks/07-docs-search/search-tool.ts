// The exported tool by itself, before the desk has it.
import {
  type Check,
  CheckFailure,
  callsBy,
  describeOutput,
  docsSearchStep,
  holds,
  type ModelCall,
  SEARCH_FILE,
  SEARCH_TOOL,
  show,
  ToolProbe,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { searchesDocs } from "./researching.ts";

const question = "Where can I change my notification settings?";

/** Calls the tool with a question, and gives the model requests that it made on the way. */
async function nestedCalls(world: World): Promise<ModelCall[]> {
  const probe = await ToolProbe.open(world, docsSearchStep, "searchDocs", SEARCH_TOOL);
  const use = await probe.ask("Please search the docs.", { values: [question] });
  const nested = world.api.calls.filter(
    (call) => !call.prompt.tools.some(({ name }) => name === SEARCH_TOOL),
  );
  if (nested.some((call) => holds(textSentIn(call), question))) return nested;
  throw new CheckFailure({
    expected: `${SEARCH_TOOL} runs an agent of its own on ${show(question)}.`,
    happened: `${nested.length > 0 ? "No agent was sent that question." : "It made no model request."} ${describeOutput(use)}`,
    file: SEARCH_FILE,
    advice: "Replace the placeholder with an Agent's asTool().",
    cause: use.error,
  });
}

/** A tool that works only inside its own desk is right too, so the desk has the last word. */
async function unlessDeskSearches(world: World, judge: () => Promise<void>): Promise<void> {
  try {
    await judge();
  } catch (failure) {
    let deskSearches = false;
    await world.rehearse(async (scratch) => {
      await searchesDocs.run(scratch);
      deskSearches = true;
    });
    if (!deskSearches) throw failure;
  }
}

export const runsResearcher: Check = {
  id: "runs-researcher",
  title: "search_docs passes its question to an agent of its own",
  unmarked: true,
  hints: [
    "The researcher is an ordinary Agent. One of its methods turns it into a tool.",
    'Export researcher.asTool({ toolName: "search_docs", toolDescription }) as searchDocs.',
  ],
  run: (world) => unlessDeskSearches(world, async () => void (await nestedCalls(world))),
};

/** One of the desk's own tools fails the check. Any other may be harmless, and gets a note. */
function expectOnlyFileSearch(world: World, call: ModelCall): void {
  const { tools, otherTools = [] } = call.prompt;
  const others = [...tools.map(({ name }) => name), ...otherTools.map(({ type }) => type)];
  if (others.length === 0) return;
  if (callsBy([call], "researcher").length > 0) {
    world.note(
      `The researcher also has ${others.join(", ")}. A page of the docs could tell it to use that.`,
    );
    return;
  }
  throw new CheckFailure({
    expected: "The researcher has file search, and no other tool.",
    happened: `It was also offered ${others.join(", ")}.`,
    file: SEARCH_FILE,
    about: { option: "tools" },
    advice: "A page of the docs can give this model instructions, so leave it nothing to call.",
    mark: { call, note: "reads the docs, and has other tools" },
    hints: [
      "File search is there. The researcher reads text that others wrote, and has more tools than that.",
      "Leave only fileSearchTool() in the researcher's `tools`, and give it no `handoffs`.",
    ],
  });
}

export const hasFileSearch: Check = {
  id: "has-file-search",
  title: "the researcher has file search over the docs",
  unmarked: true,
  hints: [
    "File search goes in the researcher's `tools`, and needs the id of a vector store.",
    "Read process.env.DOCS_VECTOR_STORE_ID, and pass it to fileSearchTool().",
  ],
  async run(world) {
    await unlessDeskSearches(world, async () => {
      const stores = (await nestedCalls(world)).flatMap(({ prompt }) => prompt.vectorStoreIds);
      if (stores.includes(world.docsStoreId)) return;
      throw new CheckFailure({
        expected: `The researcher searches ${world.docsStoreId}, the store in DOCS_VECTOR_STORE_ID.`,
        happened:
          stores.length > 0 ? `It searched ${stores.join(", ")}.` : "It has no file search.",
        file: SEARCH_FILE,
        advice: "Is fileSearchTool() among the researcher's tools, with that id?",
      });
    });
    const searching = world.api.calls.find(({ prompt }) => prompt.vectorStoreIds.length > 0);
    if (searching) expectOnlyFileSearch(world, searching);
  },
};
