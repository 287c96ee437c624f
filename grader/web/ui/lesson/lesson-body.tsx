import type { Token } from "markdown-it";
import type { ComponentChild, VNode } from "preact";
import { folderOf, type Step } from "../../../course/course.ts";
import { examplesOf, isAnswer, isOutput } from "../../../course/lesson/examples.ts";
import type { Lesson } from "../../../course/lesson/lesson.ts";
import { blocksOf } from "../../../course/lesson/syntax.ts";
import { setup } from "../shell/setup.ts";
import { ExampleCard, Output } from "./example.tsx";
import { elementsOf, type Setting } from "./markdown.tsx";
import { Question } from "./question.tsx";

type Block = [Token, ...Token[]];

interface BodyProps {
  step: Step;
  lesson: Lesson;
  /** The part of it to show. */
  tokens: Token[];
  files: string;
}

/** A part of a lesson, with examples that run, its task set apart, and questions to answer. */
export function LessonBody({ step, lesson, tokens, files }: BodyProps): VNode {
  // A lesson without stages may show fragments, which cannot run.
  const examples = examplesOf(lesson).filter(
    ({ cues, output }) => lesson.stages.length > 0 || cues || output,
  );
  const after = (token: Token): Token | undefined => tokens[tokens.indexOf(token) + 1];
  const fence = (token: Token): ComponentChild => {
    const example = examples.find(({ program }) => program === token);
    if (example) {
      const output = after(token) === example.output ? example.output?.content : undefined;
      return <ExampleCard key={token.content} step={step} example={example} output={output} />;
    }
    if (!isOutput(token)) return undefined;
    return examples.some(({ program }) => after(program) === token) ? null : (
      <Output text={token.content} />
    );
  };
  const setting = { from: `steps/${folderOf(step)}/README.md`, files, fence };
  const sections = cutBefore(blocksOf(tokens), ([{ type }]) => type === "heading_open");
  return <>{sections.map((section) => sectionOf(section, setting))}</>;
}

function sectionOf(blocks: Block[], setting: Setting): ComponentChild {
  const [{ type } = {}, { content: title = "" } = {}] = blocks[0] ?? [];
  if (type === "heading_open" && /^Your turn\b/i.test(title)) {
    return <section class="task flow">{elementsOf(blocks.flat(), setting)}</section>;
  }
  const parts = cutBefore(blocks, (_, before) => before !== undefined && isAnswer(before[0]));
  const isPredict = type === "heading_open" && /^Predict\b/i.test(title);
  return parts.map((part) =>
    isPredict && part.some(([first]) => isAnswer(first))
      ? questionOf(part, setting)
      : elementsOf(part.flat(), setting),
  );
}

/** Its last block is the answer, and a list directly before that holds the choices. */
function questionOf(blocks: Block[], setting: Setting): VNode {
  const inside = (block: Token[] = []): Token[] => block.slice(1, -1);
  const list = blocks.at(-2)?.[0].type.endsWith("list_open") ? blocks.at(-2) : undefined;
  const prompt = blocks.slice(0, list ? -2 : -1).flat();
  const asked = [...prompt, ...(list ?? [])].map(({ content }) => content).join("");
  return (
    <Question
      key={asked}
      storageKey={`question ${setup.project} ${asked}`}
      prompt={elementsOf(prompt, setting)}
      choices={blocksOf(inside(list)).map((item) => elementsOf(inside(item), setting))}
      isNumbered={list?.[0].tag === "ol"}
      answer={elementsOf(inside(blocks.at(-1)), setting)}
    />
  );
}

function cutBefore(blocks: Block[], isCut: (block: Block, before?: Block) => boolean): Block[][] {
  const parts: Block[][] = [];
  for (const [index, block] of blocks.entries()) {
    if (index === 0 || isCut(block, blocks[index - 1])) parts.push([]);
    parts.at(-1)?.push(block);
  }
  return parts;
}
