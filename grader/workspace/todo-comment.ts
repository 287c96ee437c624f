// A carried-on stub opens with one block comment, which lists what is new in its step.
import jsTokens from "js-tokens";
import { currentCourse, folderOf, type Step } from "../course/course.ts";
import { releasedTexts } from "../course/stubs.ts";

export function todoCommentOf(step: Step): string | undefined {
  return releasedComments(step)[0];
}

/** Puts the comments on top, in place of earlier steps' ones, and keeps the file's line ends. */
export function withTodoComments(source: string, comments: string[]): string {
  const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
  const top = comments.map((comment) => `${comment}\n`.replaceAll("\n", lineEnd));
  return top.join("") + withoutTodoLines(withoutTodoComments(source));
}

/** They are known by their first line, since learners strike out the TODOs that they have done. */
function withoutTodoComments(source: string): string {
  const openings = currentCourse().steps.flatMap(releasedComments).map(openingOf);
  const tokens = [...jsTokens(source)];
  const isTodoComment = tokens.map(
    ({ type, value }) => type === "MultiLineComment" && openings.includes(openingOf(value)),
  );
  const kept = tokens.filter(
    ({ type }, index) =>
      !isTodoComment[index] && !(isTodoComment[index - 1] && type === "LineTerminatorSequence"),
  );
  return kept.map(({ value }) => value).join("");
}

/** Drops each line that is still, word for word, a `// TODO` of a stub of the copied file. */
function withoutTodoLines(source: string): string {
  const { steps } = currentCourse();
  const names = new Set(steps.flatMap(({ carriesOn }) => carriesOn ?? []));
  const todos = steps
    .flatMap((step) => [...names].flatMap((name) => releasedTexts(`${folderOf(step)}/${name}`)))
    .flatMap((stub) => stub.match(/\/\/ TODO.*(?:\n *\/\/.*)*/g) ?? [])
    .flatMap((todo) => todo.split("\n").map((line) => line.trim()));
  const lines: string[] = [""];
  // By tokens, so that a line inside a template string is not taken for a comment.
  for (const { type, value } of jsTokens(source)) {
    lines[lines.length - 1] += value;
    if (type === "LineTerminatorSequence") lines.push("");
  }
  return lines.filter((line) => !todos.includes(line.trim())).join("");
}

function releasedComments(step: Step): string[] {
  if (!step.carriesOn) return [];
  const stubs = releasedTexts(`${folderOf(step)}/${step.carriesOn}`);
  return stubs.flatMap((stub) => /^\/\*.*?\*\//s.exec(stub) ?? []);
}

function openingOf(comment: string): string | undefined {
  return /\w[^\r\n]*/.exec(comment)?.[0].trim();
}
