import { WinnowFilter } from "@dodona/dolos-core";
import {
  contractPathsOf,
  currentCourse,
  type Step,
  stepOfPath,
  stepsBefore,
} from "../../../course/course.ts";
import { pristineFiles, releasedTexts } from "../../../course/stubs.ts";
import type { Files } from "../../../files.ts";
import { loadedFiles } from "../../loaded-files.ts";
import { isCode } from "../../submission/entry.ts";
import { tokensOf } from "./tokens.ts";

/** A fingerprint is of this many tokens in a row, and one is kept of each few. */
const RUN_LENGTH = 12;
const WINDOW = 3;
/** Far above any answer. What is past this in a step, such as a vendored library, is not compared. */
const MAX_STEP_BYTES = 200_000;
const FIELDS = 3;

const winnow = new WinnowFilter(RUN_LENGTH, WINDOW);
const everyRun = new WinnowFilter(RUN_LENGTH, 1);

/** The fingerprints of one step's own work, packed so that a class's take little memory. */
export class Prints {
  /** Sorted. */
  readonly hashes: Int32Array;
  /** For each hash: the index of its file, its first line and its last. */
  readonly #places: Uint16Array;

  constructor(
    readonly paths: string[],
    found: Map<number, number[]>,
  ) {
    this.hashes = Int32Array.from(found.keys()).sort();
    this.#places = Uint16Array.from([...this.hashes].flatMap((hash) => found.get(hash) ?? []));
  }

  /** Calls back with the index of each hash that the other has too, and gives how many there are. */
  shared({ hashes: others }: Prints, onEach?: (index: number) => void): number {
    let [count, theirs] = [0, 0];
    for (let own = 0; own < this.hashes.length && theirs < others.length; ) {
      const difference = (this.hashes[own] as number) - (others[theirs] as number);
      if (difference === 0) {
        count++;
        onEach?.(own);
      }
      if (difference <= 0) own++;
      if (difference >= 0) theirs++;
    }
    return count;
  }

  /** By path, the lines on which this matches another. */
  linesMatching(other: Prints): Map<string, Set<number>> {
    const lines = new Map<string, Set<number>>();
    this.shared(other, (index) => {
      const [file = 0, first = 0, last = 0] = this.#places.subarray(index * FIELDS);
      const path = this.paths[file] as string;
      const own = lines.get(path) ?? new Set();
      for (let line = first; line <= last; line++) own.add(line);
      lines.set(path, own);
    });
    return lines;
  }
}

/** Fingerprints each step's work, leaving out what was handed out and what is carried on. */
export class Fingerprinter {
  readonly #handedOut = new Map<Step, Promise<Set<number>>>();

  constructor(
    private readonly steps: Step[],
    private readonly reference: Files,
  ) {}

  /** In the order of `steps`. */
  async printsOf(files: Files): Promise<Prints[]> {
    const all: Prints[] = [];
    // Code that is carried from step to step counts where it first appears.
    const earlier = new Set<number>();
    for (const step of this.steps) {
      const handedOut = await this.#handedOutFor(step);
      const code = await codeOf(step, files);
      const found = new Map<number, number[]>();
      const runs: number[] = [];
      for (const [file, [path, source]] of code.entries()) {
        if (releasedTexts(path).includes(source)) continue;
        const { texts, lineOf } = await tokensOf(source);
        for (const { hash, start, stop } of winnow.fingerprints(texts)) {
          if (!handedOut.has(hash) && !earlier.has(hash))
            found.set(hash, [file, lineOf(start), lineOf(stop)]);
        }
        // A file outside the steps' folders counts for each step that loads it.
        if (stepOfPath(path) !== step) continue;
        for (const { hash } of everyRun.fingerprints(texts)) runs.push(hash);
      }
      for (const hash of runs) earlier.add(hash);
      all.push(
        new Prints(
          code.map(([path]) => path),
          found,
        ),
      );
    }
    return all;
  }

  #handedOutFor(step: Step): Promise<Set<number>> {
    const hashes = this.#handedOut.get(step) ?? this.#givenSources(step).then(runsIn);
    this.#handedOut.set(step, hashes);
    return hashes;
  }

  /** The stubs, the lessons' examples, and the reference's earlier steps, which `lab start` may copy. */
  async #givenSources(step: Step): Promise<string[]> {
    const upToHere = currentCourse().steps.filter(
      (each) => each === step || stepsBefore(step).includes(each),
    );
    const given = upToHere
      .flatMap((each) => [...pristineFiles(each).keys()])
      .flatMap((path) =>
        releasedTexts(path).flatMap((text) => (isCode(path) ? [text] : examplesIn(text))),
      );
    const carried = step.carriesOn
      ? (await Promise.all(stepsBefore(step).map((each) => codeOf(each, this.reference)))).flat()
      : [];
    return [...given, ...carried.map(([, source]) => source)];
  }
}

/** The step's folder and all that it loads, but for the files that answer earlier steps. */
async function codeOf(step: Step, files: Files): Promise<[path: string, source: string][]> {
  const loaded = await loadedFiles(step, files, stepsBefore(step).flatMap(contractPathsOf));
  let room = MAX_STEP_BYTES;
  return [...files]
    .filter(([path]) => (stepOfPath(path) === step || loaded.has(path)) && isCode(path))
    .sort(([, a], [, b]) => a.length - b.length)
    .filter(([, bytes]) => {
      room -= bytes.length;
      return room >= 0;
    })
    .map(([path, bytes]) => [path, String(bytes)]);
}

function examplesIn(lesson: string): string[] {
  return [...lesson.matchAll(/^ *```(?:ts|js|typescript)\b[^\n]*\n(.*?)^ *```/gms)].map(
    ([, code = ""]) => code,
  );
}

const runsBySource = new Map<string, Promise<number[]>>();

async function runsIn(sources: string[]): Promise<Set<number>> {
  const runs = sources.map((source) => {
    const hashes =
      runsBySource.get(source) ??
      tokensOf(source).then(({ texts }) => everyRun.fingerprints(texts).map(({ hash }) => hash));
    runsBySource.set(source, hashes);
    return hashes;
  });
  return new Set((await Promise.all(runs)).flat());
}
