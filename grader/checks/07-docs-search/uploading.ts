import { writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import OpenAI from "openai";
import {
  type Check,
  CheckFailure,
  docsSearchStep,
  noteUnchecked,
  type ProductDoc,
  show,
  skippingPauses,
  type World,
} from "../../toolbox/index.ts";

const FILE = "07-docs-search/upload-docs.ts";

type UploadDocs = (client: OpenAI, dir: string) => Promise<string>;
type StoredFiles = ReturnType<World["api"]["vectorStoreFiles"]>;

/** More than a page of the longest list that the API gives. */
const MANY_DOCS = 103;
/** A pause between polls is passed over. Anything longer is taken for a time limit. */
const PAUSES = { quietMs: 12, longestMs: 5_000 };
/** After so much passing over, a throw may be the learner's own limit on the whole upload. */
const LEAST_LIMIT_MS = 20_000;

function docsNamed({ random }: World, names: string[]): ProductDoc[] {
  return names.map((name) => ({
    filename: `${name}.md`,
    text: `# Café notes\n\nThe code word of this page is ${random.hex(8)}.\n`,
  }));
}

/** Docs that no store holds yet, with awkward names, one that is long and two that are alike. */
function oddDocs(world: World): ProductDoc[] {
  const names = ["README", "release notes 2.1", "_index", "régions"];
  const docs = docsNamed(world, names);
  const text = `${"A long page of the manual.\n".repeat(8_000)}${world.random.hex(8)}\n`;
  return [...docs, { filename: "manual.md", text }, { filename: "manual copy.md", text }];
}

/** Uploads a folder of `docs`, and gives the store's files as they were at that moment. */
async function upload(
  world: World,
  uploadDocs: UploadDocs,
  docs: ProductDoc[],
): Promise<{ id: unknown; files: StoredFiles }> {
  const dir = await mkdtemp(join(tmpdir(), "acme-docs-"));
  try {
    for (const { filename, text } of docs) writeFileSync(join(dir, filename), text);
    const uploading = async (): Promise<{ id: unknown; files: StoredFiles }> => {
      const id = await uploadDocs(new OpenAI(), dir);
      return { id, files: structuredClone(world.api.vectorStoreFiles(id)) };
    };
    return await skippingPauses(world.clock(), uploading(), PAUSES);
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

function expectStored(
  { id, files }: { id: unknown; files: StoredFiles },
  docs: ProductDoc[],
): void {
  if (!files) {
    throw new CheckFailure({
      expected: "uploadDocs resolves with the id of a vector store.",
      happened: `It resolved with ${show(id)}, and there is no store with that id.`,
      file: FILE,
      advice: "Files and batches have ids too. A store's starts with vs_.",
      hints: [
        "What uploadDocs returns is not a store's id.",
        "Keep the result of `await client.vectorStores.create()`, and return its `id`.",
      ],
    });
  }
  const given = docs.map(({ filename }) => filename);
  for (const doc of docs) expectIndexed(files, doc, given);
}

function expectIndexed(
  files: NonNullable<StoredFiles>,
  { filename, text }: ProductDoc,
  given: string[],
): void {
  const fail = (happened: string, advice: string, hints?: Check["hints"]): never => {
    const expected = `When uploadDocs resolves, ${show(filename)} is in the store under that name, fully indexed.`;
    throw new CheckFailure({ expected, happened, file: FILE, advice, hints });
  };
  const named = files.filter((stored) => stored.filename === filename);
  const reused = files.some((stored) => !given.includes(stored.filename))
    ? "The store holds names that `dir` does not. Is it a store from before this call, or are the files changed on the way?"
    : undefined;
  const file = named.find((stored) => stored.text.trim() === text.trim()) ?? named[0];
  if (!file) {
    const renamed = files.find(
      (stored) => stored.text === text && !given.includes(stored.filename),
    );
    if (renamed) {
      fail(`It is there as ${show(renamed.filename)}.`, "A citation gives the uploaded name.", [
        "The file is in the store. Only its name is wrong.",
        "Pass the name that readdir gave you, unchanged and without its folder: toFile(bytes, name).",
      ]);
    }
    fail(
      files.length === 0
        ? "The store was empty."
        : `Of ${given.length} docs, the store held only ${files.length}: ${show(files.map((stored) => stored.filename).join(", "))}.`,
      reused ??
        (files.length > 0
          ? "Others arrived. Does a test of the name or the text, or a limit, leave this one out? If not, is every upload awaited?"
          : "Is each file of `dir` both uploaded and attached to the store, and is all of that awaited?"),
    );
  } else if (file.text.trim() !== text.trim()) {
    fail(
      `The stored file holds ${show(file.text)}: ${file.text.length} characters, for ${text.length}.`,
      reused ?? "Upload the file's bytes as they are.",
      [
        "The store has a file of this name, with other content.",
        "Create a new store in each call, and pass toFile what `await readFile(join(dir, name))` gives.",
      ],
    );
  } else if (file.status !== "completed") {
    fail(
      `Its status was still "${file.status}", so a search would not have found it.`,
      "Attaching a file only starts its indexing. What waits for the end?",
      [
        "The file is uploaded and attached. uploadDocs returned before its indexing was over.",
        "Await client.vectorStores.fileBatches.uploadAndPoll(store.id, { files }), which waits for that.",
      ],
    );
  }
}

export const uploadsDocs: Check = {
  id: "uploads-docs",
  title: "uploadDocs resolves once every doc is in the store, and indexed",
  hints: [
    "There are three parts: create a store, upload and attach each file, and wait for indexing.",
    "Read `dir` with readdir, and give each file its own name: toFile(bytes, name), from openai.",
    "client.vectorStores.fileBatches.uploadAndPoll(store.id, { files }) does all but the first part.",
  ],
  async run(world) {
    world.clock();
    const uploadDocs = await world.load(docsSearchStep, "uploadDocs");
    const docs = oddDocs(world);
    expectStored(await upload(world, uploadDocs, docs), docs);

    // A second release: many more pages, and new text under an old name.
    const pages = Array.from({ length: MANY_DOCS - 1 }, (_, page) => `page-${page + 1}`);
    const many = docsNamed(world, ["README", ...pages]);
    const startedAt = Date.now();
    const stored = await upload(world, uploadDocs, many).catch((error) => {
      if (Date.now() - startedAt < LEAST_LIMIT_MS) throw error;
    });
    if (stored) return expectStored(stored, many);
    noteUnchecked(
      world,
      `a folder of ${MANY_DOCS} docs, as uploadDocs waited for long and then threw.`,
      "If that was a time limit of your own, try it on your largest folder.",
    );
  },
};

export const reportsFailedIndexing: Check = {
  id: "failed-indexing",
  title: "a file that fails to index makes uploadDocs throw",
  stretch: true,
  hints: [
    "The polling helpers return when indexing is over, whether it worked or not.",
    "Look at what they return: a file's status, or a batch's file_counts.",
  ],
  async run(world) {
    world.clock();
    const uploadDocs = await world.load(docsSearchStep, "uploadDocs");
    const freshDocs = (): ProductDoc[] =>
      docsNamed(
        world,
        [1, 2, 3].map(() => world.random.hex(6)),
      );
    // A throw means something only from code that does not throw on a good day.
    await upload(world, uploadDocs, freshDocs());

    world.api.faults.add("indexing-fails");
    const [outcome] = await Promise.allSettled([upload(world, uploadDocs, freshDocs())]);
    if (outcome.status === "rejected") return;
    const failed = outcome.value.files?.find(({ status }) => status === "failed");
    throw new CheckFailure({
      expected: "When a file fails to index, uploadDocs throws.",
      happened: failed
        ? `${show(failed.filename)} had the status "failed", and uploadDocs resolved all the same.`
        : "It resolved before it could know whether every file was indexed.",
      file: FILE,
      advice: "A page that is missing from the store makes the desk deny that it exists.",
    });
  },
};
