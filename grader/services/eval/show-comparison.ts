import { pathToFileURL } from "node:url";
import { shortLine } from "../../../fixtures/text.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { writeFile } from "../../files.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { makeStateFolder, statePath } from "../../workspace/stored-file.ts";
import type { ChangedCase, Comparison, SplitResult } from "./comparison.ts";
import {
  conclusionOf,
  differenceOf,
  figuresOf,
  findingOf,
  notesOf,
  titleOf,
} from "./comparison-words.ts";

const MAX_TEXT_CHARS = 110;
const NAME_WIDTH = 24;
const COLUMN_WIDTH = 10;
const COLOURS = { better: "green", worse: "red", noise: "yellow" } as const;

export type ComparisonRenderer = (comparison: Comparison) => Promise<string>;

export async function showComparison(
  comparison: Comparison,
  renderPage: ComparisonRenderer,
): Promise<void> {
  const { versions, splits, changed } = comparison;
  const names = versions.map(({ name }) => name);
  if (splits.length === 0) {
    throw new UsageError(
      `"${names[0]}" and "${names[1]}" have no case that both were measured on. A case whose id, text or expectation has changed counts as another case.`,
    );
  }
  const blocks = [
    indent(0, plainText(versions.map(({ name, model }) => `${name}: ${model}`).join("\n"))),
    ...splits.map((split) => renderSplit(split, names)),
    changed.map(renderChange).join("\n"),
    paint.dim(indent(0, notesOf(comparison).join("\n"))),
    await offerPage(`${names.join("-vs-")}.html`, () => renderPage(comparison)),
  ];
  console.log(blocks.filter((block) => plainText(block).trim()).join("\n\n"));
}

function renderSplit(split: SplitResult, names: string[]): string {
  const width = Math.max(COLUMN_WIDTH, ...names.map(({ length }) => length + 2));
  const row = ([name = "", ...values]: string[]): string =>
    name.padEnd(NAME_WIDTH) + values.map((value) => value.padStart(width)).join("");
  return [
    paint.bold(row([titleOf(split), ...names])),
    ...figuresOf(split).map(([name, ...values]) => row([`  ${name}`, ...values])),
    indent(2, differenceOf(split)),
    paint[COLOURS[findingOf(split)]](indent(2, conclusionOf(split))),
  ].join("\n");
}

function renderChange({ evalCase, isBetter, results }: ChangedCase): string {
  const tally = results.map(({ passes, runs }) => `${passes}/${runs}`).join(" → ");
  const mark = isBetter ? paint.green("better") : paint.red("worse ");
  const text = plainText(shortLine(evalCase.text, MAX_TEXT_CHARS));
  return hang(`  ${mark}  ${tally} `, text, 11 + tally.length);
}

async function offerPage(name: string, render: () => Promise<string>): Promise<string> {
  const page = await render();
  try {
    makeStateFolder();
    writeFile(statePath("pages"), name, Buffer.from(page));
    return `Side by side, in a browser: ${pathToFileURL(statePath("pages", name))}`;
  } catch (error) {
    return indent(0, `The page was not saved. ${messageOf(error)}`);
  }
}
