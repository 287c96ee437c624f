// Reads the folder of an instructor's lab.
import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import type { CheckInfo } from "../../course/check-info.ts";
import { parseLesson } from "../../course/lesson/lesson.ts";
import type { OwnLab } from "../../course/own-lab.ts";
import { folderOf, type Step } from "../../course/step.ts";
import { type Files, inFolder, readFiles } from "../../files.ts";
import { stageOf } from "../../protocol/report.ts";
import { stepsNeededBy } from "../stand-ins/compiled-reference.ts";
import { CHECKS_FILE, compileChecks, describeChecks } from "./lab-checks.ts";

export interface OpenLab {
  lab: OwnLab;
  /** By path within steps/. A packed lab has none. */
  solution: Files;
}

const LESSON = "README.md";
const MUST_BE_TEXT = /\.(m?[jt]s|md)$/i;
const MAX_FILE_MB = 2;

export async function readLabFolder(dir: string): Promise<OpenLab> {
  if (!existsSync(join(dir, CHECKS_FILE))) {
    throw new Error(`It has no ${CHECKS_FILE}. To make a lab: pnpm lab scaffold DIR`);
  }
  const code = await compileChecks(dir);
  const { step, checks } = await describeChecks(code);
  const { stubs, binaries } = readStub(step, readFiles(join(dir, "stub")));
  expectStagesToMatch(stubs[`${folderOf(step)}/${LESSON}`] ?? "", checks);
  const solution = inFolder(folderOf(step), readFiles(join(dir, "solution")));
  const buildsOn = stepsNeededBy([...Object.values(stubs), ...[...solution.values()].map(String)]);
  return { lab: { step: { ...step, buildsOn }, checks, code, stubs, binaries }, solution };
}

function readStub(step: Step, files: Files): Required<Pick<OwnLab, "stubs" | "binaries">> {
  const missing = [...Object.keys(step.files), LESSON].find((name) => !files.has(name));
  if (missing) throw new Error(`stub/ has no ${missing}.`);
  const stubs: Record<string, string> = {};
  const binaries: Record<string, string> = {};
  for (const [name, bytes] of files) {
    const path = `${folderOf(step)}/${name}`;
    if (bytes.length > MAX_FILE_MB * 2 ** 20) {
      throw new Error(`stub/${name} is over the limit of ${MAX_FILE_MB} MB a file.`);
    }
    if (isUtf8(bytes) && !bytes.includes(0)) {
      stubs[path] = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
    } else if (MUST_BE_TEXT.test(name)) {
      throw new Error(`stub/${name} is not UTF-8 text. Save it as UTF-8.`);
    } else {
      binaries[path] = bytes.toString("base64");
    }
  }
  return { stubs, binaries };
}

function expectStagesToMatch(lesson: string, checks: CheckInfo[]): void {
  const placed = checks.filter(({ stage }) => stage !== undefined);
  if (placed.length === 0) return;
  const numbers = parseLesson(lesson).stages.map(({ number }) => number);
  if (numbers.some((number, index) => number !== index + 1)) {
    throw new Error(
      `The stages of stub/${LESSON} must be numbered from 1, in order. They are ${numbers.join(", ")}.`,
    );
  }
  const count = Math.max(numbers.length, 1);
  const stray = placed.find(({ stage = 1 }) => stage > count);
  if (stray) {
    throw new Error(
      `The check ${stray.id} is in stage ${stray.stage}, but stub/${LESSON} has ${plural(count, "stage")}. A stage starts with a heading such as "## Stage ${count + 1}: Title".`,
    );
  }
  const empty = numbers.find((number) => checks.every((check) => stageOf(check) !== number));
  if (empty) {
    throw new Error(
      `Stage ${empty} of stub/${LESSON} has no required check. Give one \`stage: ${empty}\`.`,
    );
  }
}
