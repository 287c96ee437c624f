import { contractPathsOf, folderOf, type Step, stepsBefore } from "../../course/course.ts";
import { pristineFiles } from "../../course/stubs.ts";
import type { Files } from "../../files.ts";

const DESK = "handle-message.ts";
const STUB_DESK = "stub-of-handle-message.ts";

/**
 * What a learner has before doing any of a step's work, as modules to grade: the stubs, and the
 * previous step's desk where the step has a desk too. The reference stands in for earlier steps.
 */
export function startingPoints(step: Step): Files[] {
  const stubs = pristineFiles(step);
  const [first = ""] = contractPathsOf(step);
  // Untouched stubs would not be graded at all.
  const touched = new Map(stubs).set(
    first,
    `${stubs.get(first)}\nexport const isTouched = true;\n`,
  );
  const previous = DESK in step.files && stepsBefore(step).findLast(({ files }) => DESK in files);
  const carried = previous ? [withDeskOf(previous, step, stubs)] : [];
  return [...(step.carriesOn ? [] : [touched]), ...carried].map(
    (texts) => new Map([...texts].map(([path, text]) => [path, Buffer.from(text)])),
  );
}

function withDeskOf(previous: Step, step: Step, stubs: Map<string, string>): Map<string, string> {
  const folder = folderOf(step);
  const up = "../".repeat(folder.split("/").length);
  const added = step.files[DESK]?.filter((name) => !previous.files[DESK]?.includes(name)) ?? [];
  const desk = [
    `export * from "${up}${folderOf(previous)}/handle-message";`,
    ...added.map((name) => `export { ${name} } from "./${STUB_DESK}";`),
  ];
  return new Map(stubs)
    .set(`${folder}/${STUB_DESK}`, stubs.get(`${folder}/${DESK}`) ?? "")
    .set(`${folder}/${DESK}`, desk.join("\n"));
}
