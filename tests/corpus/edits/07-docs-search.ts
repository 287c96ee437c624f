import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

const UPLOAD = "07-docs-search/upload-docs.ts";
const SEARCH = "07-docs-search/search-docs.ts";
const AGENTS = "07-docs-search/front-desk.ts";
const DESK = "07-docs-search/handle-message.ts";

const QUOTE = "Quote the relevant passage word for word.";
const NAME = "Name the document that it comes from.";
const ADMIT = "If the docs do not cover the question, say so plainly, and never guess.";
const RUN_CONFIG = "runConfig: { traceIncludeSensitiveData: false },";
const LIST = 'name.endsWith(".md"))';
const SWAP = "route.clone({ agent: technicalWithDocs })";

/** An upload-docs.ts that makes a store, runs `body` and returns the store's id. */
const uploading = (body) => ({
  [UPLOAD]: `
    import { createReadStream, readdirSync, readFileSync } from "node:fs";
    import { join } from "node:path";
    import { toFile } from "openai";
    export async function uploadDocs(client, dir) {
      const { id } = await client.vectorStores.create({ name: "docs" });
      const paths = readdirSync(dir).map((name) => join(dir, name));
      const upload = (path) => client.files.create({ file: createReadStream(path), purpose: "assistants" });
      ${body}
      return id;
    }`,
});
const ATTACH_ALL =
  "for (const path of paths) await client.vectorStores.files.create(id, { file_id: (await upload(path)).id });";

export const wrong: Wrong[] = [
  {
    name: "a tool that answers by itself",
    caughtBy: "runs-researcher",
    says: /made no model request/,
    edits: {
      [SEARCH]: `import { tool } from "@openai/agents"; import { z } from "zod";
export const searchDocs = tool({ name: "search_docs", description: "Search.", parameters: z.object({ input: z.string() }), execute: () => "See the docs." });`,
    },
  },
  {
    name: "a researcher with no tools",
    caughtBy: "has-file-search",
    says: /has no file search/,
    edits: {
      [SEARCH]: [["[fileSearchTool(vectorStoreId, { maxNumResults: MAX_PASSAGES })]", "[]"]],
    },
  },
  {
    name: "files are picked by the part after the first dot",
    caughtBy: "uploads-docs",
    says: /2\.1\.md.*test of the name/s,
    edits: {
      "07-docs-search/upload-docs.ts": [['name.endsWith(".md")', 'name.split(".")[1] === "md"']],
    },
  },
  {
    name: "indexing is not awaited",
    caughtBy: "uploads-docs",
    says: /still "in_progress"/,
    edits: uploading(ATTACH_ALL),
  },
  {
    name: "only the last file's indexing is awaited",
    caughtBy: "uploads-docs",
    says: /still "in_progress"/,
    edits: uploading(`let last;
      for (const path of paths) last = await client.vectorStores.files.create(id, { file_id: (await upload(path)).id });
      await client.vectorStores.files.poll(id, last.id);`),
  },
  {
    name: "uploads are started in forEach",
    caughtBy: "uploads-docs",
    says: /store was empty/,
    edits: uploading(
      "paths.forEach(async (path) => client.vectorStores.files.uploadAndPoll(id, createReadStream(path)));",
    ),
  },
  {
    name: "files are uploaded and never attached",
    caughtBy: "uploads-docs",
    says: /store was empty/,
    edits: uploading("await Promise.all(paths.map(upload));"),
  },
  {
    name: "every file has the same name",
    caughtBy: "uploads-docs",
    says: /It is there as "doc.md"/,
    edits: { [UPLOAD]: [["name)), name)", 'name)), "doc.md")']] },
  },
  {
    name: "a file's path is uploaded as its content",
    caughtBy: "uploads-docs",
    says: /The stored file holds/,
    edits: { [UPLOAD]: [["readFile(join(dir, name))", "Buffer.from(name)"]] },
  },
  {
    name: "the batch's id is returned",
    caughtBy: "uploads-docs",
    says: /no store with that id/,
    edits: { [UPLOAD]: [["return store.id", "return batch.id"]] },
  },
  {
    name: "the ready-made store is returned",
    caughtBy: "uploads-docs",
    says: /store held only.*from before this call/s,
    edits: { [UPLOAD]: "export const uploadDocs = async () => process.env.DOCS_VECTOR_STORE_ID;" },
  },
  {
    name: "a failed file is not noticed",
    caughtBy: "failed-indexing",
    says: /had the status "failed"/,
    edits: { [UPLOAD]: [["completed < files.length", 'batch.status !== "completed"']] },
  },
  {
    name: "Triage still hands off to the old Technical",
    caughtBy: "searches-docs",
    says: /Which Technical does Triage's hold/,
    ...fromDrill("7a"),
  },
  {
    name: "the tool is named after its agent",
    caughtBy: "searches-docs",
    says: /Its name is "Docs_researcher"/,
    edits: { [SEARCH]: [['toolName: "search_docs",', ""]] },
  },
  {
    name: "the researcher has no file search",
    caughtBy: "searches-docs",
    says: /fileSearchTool among/,
    edits: {
      [SEARCH]: [["[fileSearchTool(vectorStoreId, { maxNumResults: MAX_PASSAGES })]", "[]"]],
    },
  },
  {
    name: "the variable's name is used as the store's id",
    caughtBy: "searches-docs",
    says: /not found/,
    ...fromDrill("7f"),
  },
  {
    name: "Chat Completions with a hosted tool",
    caughtBy: "searches-docs",
    says: /Chat\s*Completions/i,
    edits: {
      [SEARCH]: [
        ["{ Agent, fileSearchTool }", "{ Agent, fileSearchTool, setOpenAIAPI }"],
        ["const MAX_PASSAGES", 'setOpenAIAPI("chat_completions");\nconst MAX_PASSAGES'],
      ],
    },
  },
  {
    name: "the researcher is not told to quote",
    caughtBy: "quotes-passage",
    says: /do not ask it to quote/,
    edits: { [SEARCH]: [[QUOTE, ""]] },
  },
  {
    name: "the researcher's answer is thrown away",
    caughtBy: "quotes-passage",
    says: /return the researcher's whole answer/,
    edits: {
      [SEARCH]: [[RUN_CONFIG, `${RUN_CONFIG} customOutputExtractor: () => "See the docs.",`]],
    },
  },
  {
    name: "the researcher is not told to name the document",
    caughtBy: "names-document",
    says: /do not ask it to name the document/,
    edits: { [SEARCH]: [[NAME, ""]] },
  },
  {
    name: "the researcher is not told to admit ignorance",
    caughtBy: "admits-ignorance",
    says: /do not ask it to admit/,
    edits: { [SEARCH]: [[ADMIT, ""]] },
  },
  {
    name: "sensitive data is off on the outer Runner only",
    caughtBy: "researcher-tracing",
    says: /nested run/,
    edits: { [SEARCH]: [[RUN_CONFIG, ""]] },
  },
  {
    name: "a new handoff that records no routing",
    caughtBy: "keeps-routing",
    says: /routing was \[\].*took no arguments/,
    ...fromDrill("7d"),
  },
  {
    name: "search_docs takes the status tool's place",
    caughtBy: "keeps-tools",
    says: /Technical still has get_service_status/,
    ...fromDrill("7e"),
  },
  {
    name: "the guardrail is lost",
    caughtBy: "keeps-blocking",
    says: /classifier was never asked/,
    edits: { [AGENTS]: [["inputGuardrails: [supportScopeGuardrail],", ""]] },
  },
  {
    name: "groupId is lost",
    caughtBy: "keeps-grouping",
    says: /groupId was/,
    edits: { [DESK]: [["groupId: conversationId,", ""]] },
  },
  {
    name: "the tracing choice is lost",
    caughtBy: "keeps-tracing-choice",
    says: /function span holds the invoice/,
    edits: { [DESK]: [["traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,", ""]] },
  },
  {
    name: "the session is lost",
    caughtBy: "keeps-session",
    says: /still empty/,
    edits: { [DESK]: [["      session,\n", ""]] },
  },
  {
    name: "the budget is lost",
    caughtBy: "keeps-budget",
    says: /tokens of history/,
    edits: { [DESK]: [["sessionInputCallback: trimHistory,", ""]] },
  },
  {
    name: "every error is called blocked",
    caughtBy: "outage-not-blocked",
    says: /HTTP 500.*status was "blocked"/s,
    edits: { [DESK]: [["error instanceof InputGuardrailTripwireTriggered", "true"]] },
  },
  {
    name: "the plan is lost from the metadata",
    caughtBy: "keeps-trace-metadata",
    says: /as it does in your step 5.*Look at steps\/07-docs-search/s,
    edits: { [DESK]: [["traceMetadata: { plan },", ""]] },
  },
  {
    name: "only the first hundred files are uploaded",
    caughtBy: "uploads-docs",
    says: /Of 103 docs, the store held only 100/,
    edits: { [UPLOAD]: [[LIST, `${LIST}.slice(0, 100)`]] },
  },
  {
    name: "files that are alike are uploaded once",
    caughtBy: "uploads-docs",
    says: /manual.*held only 5/s,
    edits:
      uploading(`const byText = new Map(paths.map((path) => [readFileSync(path, "utf8"), path]));
      await client.vectorStores.fileBatches.uploadAndPoll(id, { files: [...byText.values()].map((path) => createReadStream(path)) });`),
  },
  {
    name: "a long file is cut short",
    caughtBy: "uploads-docs",
    says: /100000 characters, for/,
    edits: {
      [UPLOAD]: [
        [
          "readFile(join(dir, name))",
          "readFile(join(dir, name)).then((bytes) => bytes.subarray(0, 100_000))",
        ],
      ],
    },
  },
  {
    name: "the first store is given for every folder",
    caughtBy: "uploads-docs",
    says: /README.md.*The stored file holds.*from before this call/s,
    edits: {
      [UPLOAD]: [
        ["const IDLE_DAYS", "let made;\nconst IDLE_DAYS"],
        ["const names", "if (made) return made;\nconst names"],
        ["return store.id", "return (made = store.id)"],
      ],
    },
  },
  {
    name: "the docs are for paying customers only",
    caughtBy: "quotes-passage",
    says: /has the tool search_docs/,
    edits: {
      [SEARCH]: [
        [
          RUN_CONFIG,
          `${RUN_CONFIG} isEnabled: ({ runContext }) => runContext.context.plan !== "free",`,
        ],
      ],
    },
  },
  {
    name: "the rules are in Technical's instructions",
    caughtBy: "quotes-passage",
    says: /Only the researcher sees/,
    edits: {
      [SEARCH]: [[QUOTE, "Keep it short."]],
      [AGENTS]: [["technicalAgent.clone({", `technicalAgent.clone({ instructions: "${QUOTE}",`]],
    },
  },
  {
    name: "only the first line of the researcher's answer is passed on",
    caughtBy: "names-document",
    says: /return the researcher's whole answer/,
    edits: {
      [SEARCH]: [
        [
          RUN_CONFIG,
          `${RUN_CONFIG} customOutputExtractor: ({ finalOutput }) => finalOutput.split("\\n")[0],`,
        ],
      ],
    },
  },
  {
    name: "the researcher is told to guess",
    caughtBy: "admits-ignorance",
    says: /do not ask it to admit/,
    edits: { [SEARCH]: [[ADMIT, "If the docs do not cover the question, give your best guess."]] },
  },
  {
    name: "with no citation, another agent answers from memory",
    caughtBy: "admits-ignorance",
    says: /Another agent was then asked/,
    edits: {
      [SEARCH]: [
        ["{ Agent, fileSearchTool }", "{ Agent, fileSearchTool, run }"],
        [
          RUN_CONFIG,
          `${RUN_CONFIG} customOutputExtractor: async ({ finalOutput, input }) =>
        finalOutput.includes(".md") ? finalOutput : (await run(new Agent({ name: "Generalist" }), input)).finalOutput,`,
        ],
      ],
    },
  },
  {
    name: "a blocked message is popped",
    caughtBy: "keeps-session",
    says: /The session lost/,
    edits: {
      [DESK]: [
        ['return { status: "blocked"', 'await session.popItem();\nreturn { status: "blocked"'],
      ],
    },
  },
  {
    name: "the researcher can also refund",
    caughtBy: "has-file-search",
    says: /also offered request_refund/,
    edits: {
      [SEARCH]: [
        [
          "const MAX_PASSAGES",
          'import { requestRefund } from "../02-context/billing-tools";\nconst MAX_PASSAGES',
        ],
        ["MAX_PASSAGES })]", "MAX_PASSAGES }), requestRefund]"],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "the researcher's tool has parameters of its own, and it can search the web",
    noted: /also has web_search/,
    edits: {
      [SEARCH]: [
        ["fileSearchTool }", "fileSearchTool, webSearchTool }"],
        ["MAX_PASSAGES })]", "MAX_PASSAGES }), webSearchTool()]"],
        ["const MAX_PASSAGES", 'import { z } from "zod";\nconst MAX_PASSAGES'],
        [
          'toolName: "search_docs",',
          'toolName: "search_docs", parameters: z.object({ customer_question: z.string() }),',
        ],
      ],
    },
  },
  {
    name: "each file is uploaded and polled in turn, whatever its type",
    strict: true,
    edits: uploading(`for (const path of paths) {
      const file = await client.vectorStores.files.uploadAndPoll(id, createReadStream(path), { pollIntervalMs: 1000 });
      if (file.status !== "completed") throw new Error(file.last_error?.message);
    }`),
  },
  {
    name: "the store is polled by hand, and a file of its own is added",
    edits: uploading(`${ATTACH_ALL}
      await client.vectorStores.files.upload(id, await toFile(Buffer.from(paths.join()), "index.txt"));
      while ((await client.vectorStores.retrieve(id)).file_counts.in_progress > 0) {
        await new Promise((resolve) => setTimeout(resolve, 200));
      }`),
  },
  {
    name: "the store's list of files is polled",
    edits: uploading(`${ATTACH_ALL}
      while ((await client.vectorStores.files.list(id)).data.some((file) => file.status === "in_progress"));`),
  },
  {
    name: "other words for the three rules",
    strict: true,
    edits: {
      [SEARCH]: [
        [QUOTE, "Include a verbatim excerpt."],
        [NAME, "Always cite the source file."],
        [ADMIT, "When nothing relevant turns up, tell the user that you could not find it."],
      ],
    },
  },
  {
    name: "a tool of one's own that builds the researcher for each question",
    strict: true,
    edits: {
      [SEARCH]: `
        import { Agent, fileSearchTool, Runner, tool } from "@openai/agents";
        import { z } from "zod";
        export const searchDocs = tool({
          name: "search_docs",
          description: "Look something up in the documentation.",
          parameters: z.object({ question: z.string() }),
          async execute({ question }) {
            const researcher = new Agent({
              name: "Librarian",
              instructions: "${QUOTE} ${NAME} ${ADMIT}",
              tools: [fileSearchTool([process.env.DOCS_VECTOR_STORE_ID], { includeSearchResults: true })],
              modelSettings: { toolChoice: "required" },
            });
            const result = await new Runner({ traceIncludeSensitiveData: false }).run(researcher, question);
            return { answer: result.finalOutput };
          },
        });`,
    },
  },
  {
    name: "a researcher with a structured answer",
    strict: true,
    edits: {
      [SEARCH]: [
        ["const MAX_PASSAGES", 'import { z } from "zod";\nconst MAX_PASSAGES'],
        [
          'name: "Docs researcher",',
          'name: "Docs researcher", outputType: z.object({ found: z.boolean(), answer: z.string(), quote: z.string(), document: z.string() }),',
        ],
      ],
    },
  },
  {
    name: "Technical's answer is its tool's output",
    edits: {
      [AGENTS]: [
        ["technicalAgent.clone({", 'technicalAgent.clone({ toolUseBehavior: "stop_on_first_tool",'],
      ],
    },
  },
  {
    name: "the tool is pushed on to step 3's Technical",
    strict: true,
    edits: {
      [AGENTS]: [
        [SWAP, "route"],
        [
          "technicalAgent.clone({ tools: [...technicalAgent.tools, searchDocs] })",
          "technicalAgent.tools.push(searchDocs)",
        ],
      ],
    },
  },
  {
    name: "a prompt in German, and fields whose names say nothing",
    strict: true,
    edits: {
      [SEARCH]: [
        [QUOTE, "Zitiere die Stelle wörtlich."],
        [NAME, "Nenne das Dokument."],
        [ADMIT, "Steht nichts dazu in der Doku, sag das."],
        ["const MAX_PASSAGES", 'import { z } from "zod";\nconst MAX_PASSAGES'],
        [
          'name: "Docs researcher",',
          'name: "Docs researcher", outputType: z.object({ leer: z.boolean(), stelle: z.string(), woher: z.string() }),',
        ],
        [
          RUN_CONFIG,
          `${RUN_CONFIG} customOutputExtractor: ({ finalOutput: { leer, stelle, woher } }) => leer || !woher.endsWith(".md") ? "Dazu schweigt die Doku." : stelle + " (" + woher + ")",`,
        ],
      ],
    },
  },
  {
    name: "each file is polled by hand, once a second",
    edits: uploading(`for (const path of paths) {
      let file = await client.vectorStores.files.create(id, { file_id: (await upload(path)).id });
      while (file.status === "in_progress") {
        await new Promise((resolve) => setTimeout(resolve, 1000));
        file = await client.vectorStores.files.retrieve(file.id, { vector_store_id: id });
      }
    }`),
  },
];
