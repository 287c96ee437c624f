import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CORE_STEPS, currentCourse } from "../../grader/course/course.ts";
import { allPristineFiles } from "../../grader/course/stubs.ts";
import { transform } from "../../grader/course/transform.ts";
import { type Files, readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT } from "../../grader/paths.ts";
import { findMatches } from "../../grader/teach/class/matches/matches.ts";

const WHOLE = join(PACKAGE_ROOT, "tests/corpus/whole");
const reference = readFiles(REFERENCE_ROOT);
const thorough = readFiles(join(WHOLE, "thorough"));

/** With other names for its variables, no types or comments, and all on one line. */
async function disguised(files: Files): Promise<Files> {
  const copies = [...files]
    .filter(([path]) => path.endsWith(".ts"))
    .map(async ([path, bytes]) => {
      const { code } = await transform(String(bytes), {
        loader: "ts",
        format: "esm",
        minify: true,
      });
      return [path, Buffer.from(code)] as const;
    });
  return new Map(await Promise.all(copies));
}

test("submissions that were written apart match neither each other nor the reference", async () => {
  const independent = readdirSync(WHOLE).map((name) => readFiles(join(WHOLE, name)));
  expect(independent.length).toBeGreaterThan(2);
  expect(await findMatches(independent, currentCourse().steps, reference)).toEqual([]);
});

test("a disguised copy matches its source, once, and on the lines that were copied", async () => {
  const works = [thorough, undefined, await disguised(thorough), await disguised(reference)];
  const matches = await findMatches(works, CORE_STEPS, reference);
  const step4 = matches.filter(({ step }) => step === "04-guardrail");
  expect(step4).toMatchObject([
    { rowNumber: 0, otherRow: 2 },
    { rowNumber: 3, otherRow: undefined },
  ]);
  // Step 5 adds too few lines to tell by.
  expect(matches.filter(({ step }) => step !== "05-tracing")).toHaveLength(14);

  const path = "04-guardrail/guardrail.ts";
  const lines = String(thorough.get(path)).split("\n");
  const marked = step4[0].passages[0][path].flatMap(([first, last]) =>
    lines.slice(first - 1, last),
  );
  expect(marked.join("\n")).toContain("tripwireTriggered");
  expect(marked.filter((line) => line.startsWith("import "))).toEqual([]);
});

test("what was handed out, and the desk that `lab start` carries on, match nothing", async () => {
  const stubs = [...allPristineFiles()].map(([path, text]) => [
    path,
    Buffer.from(`${text}\n// mine`),
  ]);
  const carried = reference.get("06-sessions/handle-message.ts");
  const work = new Map([...stubs, ["07-docs-search/handle-message.ts", carried]]);
  expect(await findMatches([work, work], CORE_STEPS, reference)).toEqual([]);
});
