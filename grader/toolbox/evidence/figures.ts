import { CheckFailure, type Finding } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";

/** Fails the check unless `reported` has each of the `actual` figures, under the same name. */
export function expectFigures(
  reported: unknown,
  actual: object,
  { subject, ...where }: { subject: string } & Pick<Finding, "file" | "advice" | "mark">,
): void {
  const given: Record<string, unknown> = Object(reported);
  const wrong = Object.entries(actual).filter(([name, value]) => given[name] !== value);
  if (wrong.length === 0) return;
  const differences = Object.fromEntries(wrong.map(([name]) => [name, given[name]]));
  throw new CheckFailure({
    expected: `${subject} matches what happened: ${show(actual)}.`,
    happened: `Yours had ${show(given === reported ? differences : reported)}.`,
    ...where,
  });
}
