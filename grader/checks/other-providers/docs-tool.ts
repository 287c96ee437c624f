import { Agent, run, type Tool } from "@openai/agents";
import { otherProvidersLab } from "../../course/labs/other-providers.ts";
import {
  type Check,
  CheckFailure,
  holds,
  observe,
  type ProductDoc,
  plural,
  readProductDocs,
  SEARCH_TOOL,
  show,
  type World,
} from "../../toolbox/index.ts";
import { cueWillingModel } from "./model.ts";

const file = "extras/other-providers/docs-tool.ts";

const MAX_DOCUMENTS = 3;
/** A line this long is no heading, and is in one document only. */
const TELLING_LINE_LENGTH = 60;

/** What the tool tells a model that is asked `question`. */
async function search(world: World, tool: Tool, question: string): Promise<string> {
  const agent = new Agent({ name: "Researcher", tools: [tool] });
  const { calls } = await observe(world, () => run(agent, question));
  const request = world.api.requests.find(({ url }) => /\/(vector_stores|files)/.test(url));
  if (request) {
    throw new CheckFailure({
      expected: "The tool searches the docs in your own code.",
      happened: `It made a request to ${request.url}.`,
      file,
    });
  }
  return calls.at(-1)?.prompt.items.find((item) => item.type === "result")?.output ?? "";
}

function quotedIn(output: string, docs: ProductDoc[]): string[] {
  const isQuoted = (line: string): boolean =>
    line.length >= TELLING_LINE_LENGTH && holds(output, line.slice(0, TELLING_LINE_LENGTH));
  return docs.filter(({ text }) => text.split("\n").some(isQuoted)).map((doc) => doc.filename);
}

/** Many documents that fit a query equally well. */
async function expectFewDocuments(world: World, make: (docs: ProductDoc[]) => Tool): Promise<void> {
  const codes = Array.from({ length: 6 }, () => `Q${world.random.hex(6)}`);
  const docs = codes.map((code, index) => ({
    filename: `zone-${index}.md`,
    text: `# Quotas\n\nTo raise a storage quota in this zone, write to support and quote ${code}.\n`,
  }));
  const output = await search(world, make([...docs, ...readProductDocs()]), "raise storage quota");
  const quoted = codes.filter((code) => output.includes(code)).length;
  if (quoted > 0 && quoted <= MAX_DOCUMENTS) return;
  throw new CheckFailure({
    expected: `When ${codes.length} documents fit a query equally well, the output draws on 1 to ${MAX_DOCUMENTS}.`,
    happened: `It drew on ${plural(quoted, "document")}: ${show(output)}`,
    file,
    advice: "Keep only the best few, even where the scores are tied.",
    hints: [
      "The search finds the right passages, but returns too many or none when their scores are equal.",
      "Sort by score, and take slice(0, 3).",
    ],
  });
}

export const docsTool: Check = {
  id: "docs-tool",
  title: "a function tool searches the docs",
  hints: [
    "Cut the docs into passages, and score each by the words that it shares with the query.",
    "Lower-case both, drop the passages that score nothing, sort, and return the best two or three with their file names.",
  ],
  async run(world) {
    const code = world.random.hex(8);
    const added = {
      filename: `regions-${world.random.hex(4)}.md`,
      text: `# Regions\n\nTo migrate a cluster to another region, quote the migration code ${code}.\n`,
    };
    const docs = [...readProductDocs(), added];
    cueWillingModel(world);
    const make = await world.load(otherProvidersLab, "docsSearchTool");
    const tool = make(structuredClone(docs));
    if (tool?.type !== "function" || tool.name !== SEARCH_TOOL) {
      throw new CheckFailure({
        expected: `docsSearchTool gives a function tool named ${SEARCH_TOOL}.`,
        happened: `Its type was ${show(tool?.type)}, and its name ${show(tool?.name)}.`,
        file,
        advice: "A hosted tool cannot run over Chat Completions. Make one with tool().",
        hints: [
          "The tool has the wrong kind or name, so no search has been tried yet.",
          'Return tool({ name: "search_docs", … }), with one string parameter for the query.',
        ],
      });
    }

    // A second tool has docs of its own, in which the answer ends a long page.
    const year = `Y${world.random.hex(6)}`;
    const long = {
      filename: "handbook.md",
      text: `${docs
        .slice(0, 2)
        .map(({ text }) => text)
        .join("\n\n")}\n\n## Founders\n\nOur Lisbon office opened in ${year}.`,
    };
    const second = make([{ ...long }]);

    for (const [searcher, question, fact, filename] of [
      [tool, "How long are backups retained?", "35 days", "data-export.md"],
      [tool, "How do I migrate a cluster to another region?", code, added.filename],
      [tool, "MIGRATE (CLUSTER, REGION?", code, added.filename],
      [second, "lisbon office opened", year, long.filename],
    ] as const) {
      const output = await search(world, searcher, question);
      const quoted = quotedIn(output, docs);
      const problem =
        (quoted.length > MAX_DOCUMENTS && `drew on ${plural(quoted.length, "document")}`) ||
        (!holds(output, fact) && "lacked that passage") ||
        (!output.includes(filename) && "did not name the file");
      if (!problem) continue;
      throw new CheckFailure({
        expected: `For ${show(question)}, the output has the passage with "${fact}" and the name ${filename}, and draws on ${MAX_DOCUMENTS} documents at most.`,
        happened: `It ${problem}: ${show(output)}`,
        file,
        advice:
          problem === "did not name the file" && !output.includes(long.filename)
            ? "The passage was found. Does it keep its file's name when you cut the docs up, and in the output?"
            : "Rank by shared words, whatever their case or punctuation, and keep only the best. Does each tool search the docs that it was given?",
        hints:
          problem === "did not name the file"
            ? [
                "The search finds the passage. Its file's name is missing.",
                "Keep the filename with each passage when you cut the docs up, and write it into the output.",
              ]
            : undefined,
      });
    }

    await expectFewDocuments(world, make);

    for (const question of ["Zeppelin juggling?", "Lisbon?"]) {
      const output = await search(world, tool, question);
      const hasPassage = quotedIn(output, docs).length > 0 || output.includes(year);
      if (/\p{L}/u.test(output) && !hasPassage && world.toolErrors.length === 0) continue;
      throw new CheckFailure({
        expected:
          "When no word of the query is in its docs, the tool says so, and gives no passage.",
        happened: `For ${show(question)} it gave ${show(output)}.`,
        file,
        advice:
          "A model takes whatever it is given for the answer. Is a score of zero a hit? Does each tool have its own index?",
        hints: [
          "Searches with a match work. This one has none.",
          "Drop the passages that score 0, and return a sentence when none is left. Build the index inside docsSearchTool.",
        ],
      });
    }
  },
};
