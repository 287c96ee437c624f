// The zip that one learner gets: a desk, and the complaints about it.
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { messageOf, UsageError } from "../../errors.ts";
import { type Files, inFolder, jsonFile } from "../../files.ts";
import { complaintSchema } from "../../teach/drills/catalogue.ts";
import { filesOfDesk } from "../../teach/drills/desk.ts";
import { bugsOf, type Candidate, type ExamKey, handedDesk } from "../../teach/exam/key.ts";
import { openZip } from "../../teach/submission/open-zip.ts";

export const BUNDLE_VERSION = 1;

const MANIFEST = "exam.json";
const DESK = "desk";
const DESK_FILE = /^desk\/(\d\d-[a-z-]+\/[a-z-]+\.ts)$/;
const MAX_BYTES = 2 ** 20;

export const bundleSchema = z.object({
  version: z.literal(BUNDLE_VERSION),
  name: z.string(),
  stamp: z.string().regex(/^[0-9a-f]+$/),
  complaints: z.array(complaintSchema).min(1),
  desk: z.record(z.string(), z.string()),
});

export type Bundle = z.infer<typeof bundleSchema>;

export function bundleFiles(key: ExamKey, candidate: Candidate): Files {
  const { name, stamp } = candidate;
  // Parsing leaves out all that tells of the bug.
  const complaints = bugsOf(key, candidate).map((bug) => complaintSchema.parse(bug));
  return new Map([
    ["README.md", Buffer.from(readmeOf(complaints))],
    [MANIFEST, jsonFile({ version: BUNDLE_VERSION, name, stamp, complaints })],
    ...inFolder(DESK, filesOfDesk(handedDesk(key, candidate))),
  ]);
}

export async function readBundle(file: string): Promise<Bundle> {
  try {
    const texts = await textsIn(file);
    const manifest = JSON.parse(texts.get(MANIFEST) ?? "null");
    if (!manifest)
      throw new Error(`It has no ${MANIFEST}. Name the zip as your instructor gave it to you.`);
    if (manifest.version > BUNDLE_VERSION)
      throw new Error("A newer workbook made it. Update yours.");
    const desk = [...texts].flatMap(
      ([path, text]) =>
        DESK_FILE.exec(path)
          ?.slice(1)
          .map((own) => [own, text]) ?? [],
    );
    const { data } = bundleSchema.safeParse({ ...manifest, desk: Object.fromEntries(desk) });
    if (!data || desk.length === 0) throw new Error("It is damaged. Ask for it again.");
    return data;
  } catch (error) {
    throw new UsageError(`${basename(file)} cannot be opened as an exam. ${messageOf(error)}`);
  }
}

async function textsIn(file: string): Promise<Map<string, string>> {
  const zip = await openZip(Buffer.from(file), basename(file));
  try {
    const wanted = zip.entries.filter(({ path }) => path === MANIFEST || DESK_FILE.test(path));
    if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
      throw new Error("It is over the limit of 1 MB.");
    const texts = new Map<string, string>();
    for (const { path, read } of wanted) texts.set(path, String(await buffer(read())));
    return texts;
  } finally {
    zip.close();
  }
}

function readmeOf(complaints: Bundle["complaints"]): string {
  const sections = complaints.map(
    ({ from, complaint, stepId }, index) =>
      `## Complaint ${index + 1}\n\n${from} writes:\n\n> ${complaint}\n\nThe bug is in \`${stepId}/\`.\n`,
  );
  return `# Debugging exam

This desk has ${complaints.length} bugs, and a complaint about each. Fix each bug in the folder where it is.
A fix earns marks, and breaking something that worked costs marks. Keep the first line of each file.

Do not edit the files in this zip. In your workbook project, run:

\`\`\`sh
pnpm lab exam PATH/TO/THIS.zip   # puts the desk in practice/exam/, and shows the complaints and traces
pnpm lab exam --replay           # runs the same messages through your code
pnpm lab exam --check            # says how many checks pass
pnpm lab exam --web              # does all this in the browser
pnpm lab exam --submit           # writes exam-submission.zip, which you hand in
\`\`\`

${sections.join("\n")}`;
}
