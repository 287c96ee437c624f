// A draft and a backup that the page of release 1.1.0 wrote.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";
import { connectTo, startWeb } from "../web/support.ts";

const SAMPLES = join(import.meta.dirname, "1.1.0/editor");

test("a draft can be saved, and a backup restored", async () => {
  const dir = makeTempDir();
  writeSubmission(join(dir, "steps"), {}, "stubs");
  writeFileSync(join(dir, "steps/02-context/mine.ts"), "");
  cpSync(SAMPLES, join(dir, ".workbook"), { recursive: true });
  const web = await startWeb(dir);
  onTestFinished(() => web.stop().then(() => removeDir(dir)));
  const { server } = await connectTo(web.url);

  const { drafts } = await server.strayDrafts([]);
  await server.save({ step: "02-context", ...drafts[0] });
  expect(web.read("02-context/mine.ts")).toBe("// Half a thought: naïve\n");

  await server.undo("01-one-agent");
  expect(readFiles(join(dir, "steps/01-one-agent"))).toEqual(
    readFiles(join(SAMPLES, "backups/01-one-agent/001/files")),
  );
});
