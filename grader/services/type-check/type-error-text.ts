import { plural, shortLine } from "../../../fixtures/text.ts";
import type { Step } from "../../course/course.ts";
import { interruptSignal } from "../../interrupt.ts";
import { indent, paint } from "../../report/text.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import type { TypeProblem } from "./answers.ts";
import { TypeChecker } from "./type-checker.ts";

const MAX_SHOWN = 5;
const MAX_LINE_CHARS = 220;

/** For a command that ends afterwards. Ctrl-C cuts it short. */
export async function typeErrorsAsText(steps: Step[], module: LearnerModule): Promise<string> {
  const types = new TypeChecker(module.root);
  interruptSignal().addEventListener("abort", () => void types.close());
  const found = await Promise.all(steps.map((step) => types.errorsOfStep(step)));
  await types.close();
  return renderTypeErrors(found.flat(), module);
}

/** Empty when there are none. */
export function renderTypeErrors(problems: TypeProblem[], { label }: LearnerModule): string {
  if (problems.length === 0) return "";
  const heading = `${paint.yellow(plural(problems.length, "type error"))} ${paint.dim("(type errors do not fail a check)")}`;
  const shown = problems
    .slice(0, MAX_SHOWN)
    .flatMap(({ path, range: { start }, message }) => [
      plainText(`    ${label}/${path}:${start.line + 1}:${start.character + 1}`),
      indent(6, plainText(gistOf(message))),
    ]);
  const more = problems.length - MAX_SHOWN;
  return [`  ${heading}`, ...shown, ...(more > 0 ? [`    and ${more} more`] : [])].join("\n");
}

/** A long message is a chain of reasons. Its first line says what, and its last says why. */
function gistOf(message: string): string {
  const lines = message.split("\n");
  return [...new Set([lines[0], lines.at(-1)])]
    .map((line = "") => shortLine(line, MAX_LINE_CHARS))
    .join("\n");
}
