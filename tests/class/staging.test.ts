import { existsSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { listPath } from "../../grader/teach/submission/list-folder.ts";
import { digestOfFiles, readWork } from "../../grader/teach/submission/read-work.ts";
import { withScratchModule } from "../../grader/teach/submission/scratch-module.ts";
import {
  patched,
  readTree,
  type Tree,
  under,
  windowsZipOf,
  writeTree,
  zipOf,
} from "../support/file-tree.ts";
import { scratch } from "./support.ts";

const STEPS = {
  "01-one-agent/status-tool.ts": "// mine 1",
  "02-context/billing-tools.ts": "// mine 2",
  "02-context/fixtures/données.json": "{}",
  "shared/prompt.md": "A helper of my own",
};
const OTHERS = {
  "01-one-agent/status-tool.ts": "// not mine",
  "03-triage/agents.ts": "// not mine",
};
const NOT_TAKEN = {
  ...under("solutions", OTHERS),
  ...under("workbook/stand-ins", OTHERS),
  ...under("grader/checks", OTHERS),
  ...under("node_modules/agents-workbook/steps", OTHERS),
  ...under(".workbook/backups/1", OTHERS),
  "fixtures/customers.ts": "",
  "node_modules/zod": { link: "/somewhere/else" },
  ".env": "OPENAI_API_KEY=sk-mine",
};

async function workAt(path: string, assigned = CORE_STEPS) {
  const { files, remarks } = await readWork(
    await listPath(Buffer.from(path), basename(path)),
    assigned,
  );
  return withScratchModule(files, async (module) => {
    return { ...module, remarks, digest: digestOfFiles(files), files: readTree(module.root) };
  });
}

function stage(tree: Tree, name = "in", assigned = CORE_STEPS) {
  const dir = scratch();
  writeTree(dir, { "in/.keep": "", ...tree });
  return workAt(join(dir, name), assigned);
}

const asFolder = (tree: Tree) => stage(under("in", tree));
const asBytes = (zip: Buffer) => stage({ "in.zip": zip }, "in.zip");
const asZip = async (tree: Tree) => asBytes(await zipOf(tree));
const refusal = (kind: string, message: RegExp) => ({
  kind,
  message: expect.stringMatching(message),
});

describe.each([
  ["a folder", asFolder],
  ["a zip", asZip],
])("%s", (_, handIn) => {
  test.each([
    ["the contents of steps/", STEPS],
    ["steps/", under("steps", STEPS)],
    ["wrapping folders", under("Zoë, week 9/solution/steps", STEPS)],
    ["the contents among the workbook's own parts", { ...STEPS, ...NOT_TAKEN }],
    [
      "the whole project",
      under("main", {
        ...under("steps", STEPS),
        ...NOT_TAKEN,
        ...under("tests/corpus/whole/a", OTHERS),
      }),
    ],
    [
      "litter",
      {
        ...under("steps", { ...STEPS, ".DS_Store": "", "02-context/._a.ts": "", "Thumbs.db": "" }),
        ...under("__MACOSX/steps", OTHERS),
        "steps/02-context/node_modules/zod/index.js": "",
        "screenshots/01-one-agent/passing.png": "",
      },
    ],
  ])("gives just the steps from %s", async (_, tree) => {
    const { files, label } = await handIn(tree);
    expect(files).toEqual(STEPS);
    expect(label).toBe("steps");
  });

  test("earns nothing by the solutions", async () => {
    await expect(handIn(under("main", NOT_TAKEN))).rejects.toMatchObject(
      refusal("empty", /solutions\/, .*never marked/),
    );
  });

  test("with steps in two places is not guessed at", async () => {
    await expect(
      handIn({ ...under("steps", STEPS), ...under("steps copy", OTHERS) }),
    ).rejects.toMatchObject(refusal("ambiguous", /2 places: .*steps copy\/, .*steps\//));
  });

  test("has its links within the steps copied", async () => {
    const links = {
      "02-context/tool.ts": { link: "../01-one-agent/status-tool.ts" },
      common: { link: "shared" },
    };
    expect((await handIn({ ...STEPS, ...links })).files).toEqual({
      ...STEPS,
      "02-context/tool.ts": "// mine 1",
      "common/prompt.md": "A helper of my own",
    });
  });

  test.each([
    ["03-triage", "../solutions/03-triage"],
    ["03-triage/agents.ts", "../../solutions/03-triage/agents.ts"],
    ["prompt.md", "/shared/prompt.md"],
    ["loop", "loop"],
  ])("is refused for the link %s to %s", async (path, link) => {
    const tree = { ...under("steps", { ...STEPS, [path]: { link } }), ...NOT_TAKEN };
    await expect(handIn(tree)).rejects.toMatchObject(
      refusal("refused", new RegExp(`^${path} is a link to`)),
    );
  });
});

test.each([
  ["a zip from Windows", async (tree: Tree) => asBytes(await windowsZipOf(tree))],
  [
    "a zip in a folder",
    async (tree: Tree) => asFolder({ "x/Work.ZIP": await zipOf(tree), "note.txt": "" }),
  ],
  ["a zip in a zip", async (tree: Tree) => asZip({ "work.zip": await zipOf(tree) })],
])("%s gives just the steps", async (_, handIn) => {
  expect((await handIn({ ...under("main/steps", STEPS), ...NOT_TAKEN })).files).toEqual(STEPS);
});

test("the digest follows the files and not their wrapping, and the copy is removed", async () => {
  const plain = await asFolder(STEPS);
  expect((await asZip({ ...under("a/steps", STEPS), "README.md": "" })).digest).toBe(plain.digest);
  expect((await asFolder({ ...STEPS, "shared/prompt.md": "Changed" })).digest).not.toBe(
    plain.digest,
  );
  expect(existsSync(plain.root)).toBe(false);
});

test("helpers are kept, whatever their folder is called", async () => {
  const tree = { ...STEPS, "fixtures/a.ts": "", "grader/b.ts": "", "old/02-context/c.ts": "" };
  expect((await asFolder(under("steps", tree))).files).toEqual(tree);
});

test("places that agree are one piece of work", async () => {
  const [zip, third] = [await zipOf(STEPS), { "03-triage/agents.ts": "// mine 3" }];
  const tree = { "a.zip": zip, "a (1).zip": zip, "step 3.zip": await zipOf(third) };
  expect((await asFolder(tree)).files).toEqual({ ...STEPS, ...third });
});

describe("loose files", () => {
  test("go into their steps, beside their helpers and the stubs that were left out", async () => {
    const { files, remarks } = await asZip({
      "billing-tools (1).ts": "// 2",
      "guardrail.js": "// 4",
      "handle-message.ts": "// desk",
      "prompt.md": "helper",
    });
    expect(files).toMatchObject({
      "02-context/billing-tools.ts": "// 2",
      "02-context/context.ts": expect.stringContaining("SupportContext"),
      "04-guardrail/guardrail.js": "// 4",
      "04-guardrail/handle-message.ts": "// desk",
      "04-guardrail/prompt.md": "helper",
    });
    expect(files).not.toHaveProperty(["04-guardrail/guardrail.ts"]);
    expect(remarks).toEqual([expect.stringContaining("02-context/billing-tools.ts")]);
  });

  test("that several steps have go into the one that is assigned, and are never guessed at", async () => {
    const desk = { "in/handle-message.ts": "// desk" };
    const { files } = await stage(desk, "in", selectSteps(["3", "8"]));
    expect(files["08-failure-drills/handle-message.ts"]).toBe("// desk");
    for (const more of [{}, { "in/guardrail.ts": "", "in/handle-message-1.ts": "" }]) {
      await expect(stage({ ...desk, ...more })).rejects.toMatchObject(
        refusal("ambiguous", /could belong to 04-guardrail, 05-tracing/),
      );
    }
  });
});

test("steps that lie loose are taken before an archive beside them", async () => {
  expect((await asFolder({ ...STEPS, "old.zip": await zipOf(OTHERS) })).files).toEqual(STEPS);
});

test("two archives with steps are not guessed between", async () => {
  const attempts = { "v1.zip": await zipOf(OTHERS), "v2.zip": await zipOf(STEPS) };
  await expect(asFolder(attempts)).rejects.toMatchObject(
    refusal("ambiguous", /v1\.zip\/, v2\.zip\//),
  );
});

/** Changes a field in the archive's index, for each of its entries. */
function withHeaders(zip: Buffer, change: (header: Buffer) => void): Buffer {
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1)) {
    change(zip.subarray(at));
  }
  return zip;
}

test("UTF-8 names that are not flagged as such, as from macOS, are read rightly", async () => {
  const zip = withHeaders(await zipOf(STEPS), (header) => header.writeUInt16LE(0, 8));
  expect((await asBytes(zip)).files).toEqual(STEPS);
});

const manyFiles = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, ""]));
const stored = (tree: Tree) => zipOf(tree, { compress: false });

test.each([
  ["has no bytes", async () => Buffer.alloc(0), "empty", /empty file/],
  ["has no entries", () => zipOf({}), "empty", /is empty/],
  ["has no step folders", () => zipOf({ "mine.ts": "" }), "empty", /found among .*mine\.ts/],
  ["holds a rar", () => zipOf({ "work.rar": "x" }), "unreadable", /work\.rar is not a zip/],
  ["is text", async () => Buffer.from("<html>Sign in</html>"), "unreadable", /not a zip/],
  ["is cut short", async () => (await zipOf(STEPS)).subarray(0, 300), "unreadable", /damaged/],
  [
    "has a changed byte",
    async () => patched(await stored(STEPS), "mine 1", "mine 9"),
    "unreadable",
    /checksum/,
  ],
  [
    "is encrypted",
    async () => withHeaders(await zipOf(STEPS), (header) => header.writeUInt16LE(1, 8)),
    "unreadable",
    /without a password/,
  ],
  [
    "understates a size",
    async () => withHeaders(await zipOf(STEPS), (header) => header.writeUInt32LE(1, 24)),
    "unreadable",
    /damaged/,
  ],
  [
    "would unpack to gigabytes",
    async () => withHeaders(await zipOf(STEPS), (header) => header.writeUInt32LE(2 ** 30, 24)),
    "refused",
    /50 MB/,
  ],
  ["has too many files", () => stored({ ...STEPS, ...manyFiles(2_000) }), "refused", /2,000 files/],
  [
    "climbs out",
    async () => patched(await zipOf({ ...STEPS, "up/x.ts": "" }), "up/x", "../x"),
    "refused",
    /leaves its folder: \.\.\/x\.ts/,
  ],
  [
    "climbs out on Windows",
    async () => patched(await zipOf({ ...STEPS, "up/x.ts": "" }), "up/x", "..\\x"),
    "refused",
    /leaves its folder/,
  ],
  [
    "has an absolute path",
    async () => patched(await zipOf({ ...STEPS, "up/x.ts": "" }), "up/x", "/p/x"),
    "refused",
    /leaves its folder/,
  ],
  [
    "has one file twice",
    async () => patched(await zipOf({ ...STEPS, "one.ts": "", "two.ts": "" }), "two.ts", "one.ts"),
    "refused",
    /one\.ts is there twice/,
  ],
])("an archive that %s gets its reason", async (_, make, kind, message) => {
  await expect(asBytes(await make())).rejects.toMatchObject(refusal(kind, message));
});

test("what lies in node_modules counts towards no limit on the steps", async () => {
  const zip = await stored({ ...STEPS, ...under("node_modules", manyFiles(2_001)) });
  expect((await asBytes(zip)).files).toEqual(STEPS);
});

test("an archive over the size limit is refused unread", async () => {
  const dir = scratch();
  writeTree(dir, { "big.zip": "" });
  truncateSync(join(dir, "big.zip"), 2 ** 30 + 1);
  await expect(workAt(join(dir, "big.zip"))).rejects.toMatchObject(refusal("refused", /1 GB/));
});

test("archives within archives come to an end", async () => {
  let zip = await zipOf(STEPS);
  for (let depth = 0; depth < 10; depth++) zip = await zipOf({ "again.zip": zip });
  await expect(asBytes(zip)).rejects.toMatchObject(refusal("refused", /more than 10 archives/));
});
