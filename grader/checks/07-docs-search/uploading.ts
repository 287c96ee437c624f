import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import OpenAI from "openai";
import {
  type Check,
  CheckFailure,
  docsSearchStep,
  type ProductDoc,
  show,
  type World,
} from "../../kit/index.ts";

const FILE = "07-docs-search/upload-docs.ts";

type UploadDocs = (client: OpenAI, dir: string) => Promise<string>;
type StoredFiles = ReturnType<World["api"]["vectorStoreFiles"]>;

/** Docs that no store holds yet. They are few, as polling for each in turn is fair but slow. */
function freshDocs({ random }: World): ProductDoc[] {
  const names = ["backups", "README", "release notes 2.1", "regions", "sdks", random.hex(6)];
  return names.map((name) => ({
    filename: `${name}.md`,
    text: `# Café notes\n\nThe code word of this page is ${random.hex(8)}.\n`,
  }));
}

/** Uploads a folder of `docs`, and gives the store's files as they were at that moment. */
async function upload(
  world: World,
  uploadDocs: UploadDocs,
  docs: ProductDoc[],
): Promise<{ id: unknown; files: StoredFiles }> {
  const dir = await mkdtemp(join(tmpdir(), "acme-docs-"));
  try {
    for (const { filename, text } of docs) await writeFile(join(dir, filename), text);
    const id = await uploadDocs(new OpenAI(), dir);
    return { id, files: structuredClone(world.api.vectorStoreFiles(id)) };
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

function expectIndexed(files: NonNullable<StoredFiles>, { filename, text }: ProductDoc): void {
  const fail = (happened: string, advice: string): never => {
    const expected = `When uploadDocs resolves, ${show(filename)} is in the store under that name, fully indexed.`;
    throw new CheckFailure({ expected, happened, file: FILE, advice });
  };
  const file = files.find((stored) => stored.filename === filename);
  if (!file) {
    const renamed = files.find((stored) => stored.text === text);
    if (renamed) {
      fail(`It is there as ${show(renamed.filename)}.`, "A citation gives the uploaded name.");
    }
    fail(
      files.length === 0
        ? "The store was empty."
        : `The store held only ${files.map((stored) => show(stored.filename)).join(", ")}.`,
      "Is each file of `dir` both uploaded and attached to the store, and is all of that awaited?",
    );
  } else if (file.text.trim() !== text.trim()) {
    fail(`The stored file holds ${show(file.text)}.`, "Upload the file's bytes as they are.");
  } else if (file.status !== "completed") {
    fail(
      `Its status was still "${file.status}", so a search would not have found it.`,
      "Attaching a file only starts its indexing. What waits for the end?",
    );
  }
}

export const uploadsDocs: Check = {
  id: "uploads-docs",
  title: "uploadDocs resolves once every doc is in the store, and indexed",
  hints: [
    "There are three moves: create a store, upload and attach each file, and wait for indexing.",
    "Read `dir` with readdir, and give each file its own name: toFile(bytes, name), from openai.",
    "client.vectorStores.fileBatches.uploadAndPoll(store.id, { files }) does all but the first move.",
  ],
  async run(world) {
    const docs = freshDocs(world);
    const uploadDocs = await world.load(docsSearchStep, "uploadDocs");
    const { id, files } = await upload(world, uploadDocs, docs);
    if (!files) {
      throw new CheckFailure({
        expected: "uploadDocs resolves with the id of a vector store.",
        happened: `It resolved with ${show(id)}, and there is no store with that id.`,
        file: FILE,
        advice: "Files and batches have ids too. A store's starts with vs_.",
      });
    }
    for (const doc of docs) expectIndexed(files, doc);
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
    const uploadDocs = await world.load(docsSearchStep, "uploadDocs");
    // A throw means something only from code that does not throw on a good day.
    await upload(world, uploadDocs, freshDocs(world));

    world.api.faults.add("indexing-fails");
    const [outcome] = await Promise.allSettled([upload(world, uploadDocs, freshDocs(world))]);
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
