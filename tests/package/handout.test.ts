import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_COURSE, CORE_STEPS, folderOf, labsBefore } from "../../grader/course/course.ts";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { type Files, readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT } from "../../grader/paths.ts";
import { standInsFor } from "../../grader/project/handout/handed-stand-ins.ts";
import { projectFiles } from "../../grader/project/handout/project-files.ts";
import { updateProject } from "../../grader/project/handout/update-project.ts";
import { readCourseFile } from "../../grader/teach/marks/course-file.ts";
import { defaultSteps } from "../../grader/teach/marks/scheme.ts";
import { likenesses } from "./answers.ts";
import { read, scratchDir, write } from "./project.ts";

const RELEASED = join(PACKAGE_ROOT, "tests/released/1.1.0");
const released = (path: string) => JSON.parse(readFileSync(join(RELEASED, path), "utf8"));

/** A lesson may show a stage's edit, and an example has the shape of the answer. */
const MOST_OF_A_STEP_IN_A_LESSON = 0.4;
const MOST_OF_A_FILE_IN_A_LESSON = 0.6;
const MOST_ELSEWHERE = 0.25;

function courseOf(names: string[], fields = {}) {
  return { steps: defaultSteps(selectSteps(names)), strict: false, isolated: false, ...fields };
}

async function givenAway(files: Files, steps = CORE_STEPS): Promise<string[]> {
  const limitFor = ({ file, answer }) => {
    if (!file.endsWith("/README.md")) return MOST_ELSEWHERE;
    return answer.endsWith(".ts") ? MOST_OF_A_FILE_IN_A_LESSON : MOST_OF_A_STEP_IN_A_LESSON;
  };
  return (await likenesses(files, steps))
    .filter((found) => found.share > limitFor(found))
    .map(({ file, answer }) => `${file} gives away ${answer}`);
}

test("no file in a handout of everything holds an answer", { timeout: 120_000 }, async () => {
  const files = await projectFiles({ isHandout: true, course: courseOf(["1-8", "extras"]) });
  expect(await givenAway(files, BUILT_IN_COURSE.steps)).toEqual([]);
});

test("that search finds a stand-in, a lab's given file, and a lesson that shows the answer", async () => {
  const lesson = `\`\`\`ts excerpt\n${read(REFERENCE_ROOT, "04-guardrail/guardrail.ts")}\`\`\`\n`;
  const texts = {
    "agents.js": released("handout/stand-ins.json")["03-triage/agents.js"],
    "front-desk.ts": released("project/steps.json")["steps/extras/streaming/front-desk.ts"],
    "steps/README.md": lesson,
  };
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
  expect(await givenAway(files)).toEqual(
    expect.arrayContaining([
      "agents.js gives away 03-triage",
      "front-desk.ts gives away 08-failure-drills/front-desk.ts",
      "steps/README.md gives away 04-guardrail",
    ]),
  );
});

test.each([
  [["1-4"], {}, ""],
  [["2", "5"], {}, "134"],
  [["1-4"], { standIns: true }, "123"],
  [["3", "night-shift"], {}, "1245678"],
])("a course of %j with %j has stand-ins for %j", async (names, fields, numbers) => {
  const paths = [...(await standInsFor(courseOf(names, fields))).keys()];
  expect([...new Set(paths.map((path) => /^0(\d)/.exec(path)?.[1]))].join("")).toBe(numbers);
});

test.each(["4", "7"])("no later step's stand-in holds step %s's answer", async (name) => {
  const standIns = await standInsFor(courseOf([name, "night-shift"]));
  expect(await givenAway(standIns, selectSteps([name]))).toEqual([]);
  expect(String(standIns.get("08-failure-drills/handle-message.js"))).toContain(
    `give step ${name} away`,
  );
});

test("a lab's stand-in is handed out where it is imported and not assigned", async () => {
  const labFiles = async (names: string[], fields = {}) =>
    [...(await standInsFor(courseOf(names, fields))).keys()].filter((path) => /^extras/.test(path));
  expect((await labFiles(["night-shift"])).sort()).toEqual([
    "extras/injection/link-filter.js",
    "extras/injection/types.d.ts",
    "extras/injection/types.js",
  ]);
  expect(await labFiles(["night-shift", "injection"], { standIns: true })).toEqual([]);
  expect(await labFiles(["1-8", "mcp"])).toEqual([]);
});

test("no lab's stand-in holds a step's answer", async () => {
  const importing = BUILT_IN_COURSE.labs.filter((lab) => labsBefore(lab).length > 0);
  const standIns = await standInsFor(courseOf(["1-8", ...importing.map(({ id }) => id)]));
  expect(await givenAway(standIns, [...CORE_STEPS, ...importing])).toEqual([]);
});

test("a handout has no lesson, stub, check or hint of an unassigned lab", async () => {
  const files = await projectFiles({ isHandout: true, course: courseOf(["1-4", "mcp"]) });
  const archived = Object.keys(
    JSON.parse(String(files.get("workbook/grader/course/stubs.json"))).files,
  );
  const paths = [...files.keys(), ...archived].filter((path) => !path.includes("/templates/lift/"));
  const held = BUILT_IN_COURSE.labs.filter((lab) =>
    paths.some((path) => path.includes(`${folderOf(lab)}/`) || path.includes(`checks/${lab.id}/`)),
  );
  expect(held.map(({ id }) => id)).toEqual(["mcp"]);
  const naming = [...files].filter(([, content]) => content.includes("rawLoopLab"));
  expect(naming.map(([path]) => path)).toEqual([]);
  expect(archived.filter((path) => /^0.*README/.test(path))).toHaveLength(4);
});

test("1.1.0's course file and the course in its handouts are the same course, but for the seed", async () => {
  const [written, packed] = await Promise.all(
    ["course.yaml", "course.json"].map((name) => readCourseFile(join(RELEASED, "handout", name))),
  );
  expect(written).toMatchObject({ title: "Week 3", seed: 7, latePenalty: 10 });
  expect({ ...packed, seed: 7 }).toEqual(written);
});

test("updating 1.1.0's handout takes the assigned steps' stand-ins away", async () => {
  const root = scratchDir();
  write(root, "workbook.json", read(RELEASED, "handout/workbook.json"));
  write(root, "workbook/course.json", read(RELEASED, "handout/course.json"));
  for (const [path, text] of Object.entries(released("handout/stand-ins.json"))) {
    if (`workbook/stand-ins/${path}` in released("handout/workbook.json").files)
      write(root, `workbook/stand-ins/${path}`, text);
  }
  write(root, "steps/03-triage/agents.ts", "mine");
  await updateProject(root);
  const has = (step: string) => existsSync(join(root, "workbook/stand-ins", step));
  expect(CORE_STEPS.slice(0, 4).map(({ id }) => has(id))).toEqual([true, false, false, false]);
  expect(read(root, "steps/03-triage/agents.ts")).toBe("mine");
});

test("updating 1.1.0's project renews its stubs, and leaves the files that its answers import", async () => {
  const root = scratchDir();
  const desk = "steps/extras/streaming/handle-message.ts";
  const texts = released("project/steps.json");
  texts[desk] += "// mine\n";
  for (const [path, text] of Object.entries(texts)) write(root, path, text);
  write(root, "workbook.json", read(RELEASED, "project/workbook.json"));
  await updateProject(root);
  const stub = "steps/04-guardrail/guardrail.ts";
  const now = readFiles(root, "steps");
  expect(
    Object.fromEntries(Object.keys(texts).map((path) => [path, String(now.get(path))])),
  ).toEqual({
    ...texts,
    [stub]: read(PACKAGE_ROOT, stub),
  });
});
