// What tells a stand-in from the solution that it was made from: the traces of the minifier.
// Honest work may come as close to the solution as it likes, since the solution has none of them.
import { CORE_STEPS, folderOf, type Step, stepOfPath } from "../../course/course.ts";
import { BUILT_IN_LABS } from "../../course/labs/index.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { type Files, readFiles } from "../../files.ts";
import { IS_HANDOUT, PACKAGE_ROOT, REFERENCE_ROOT } from "../../paths.ts";
import { minified, PRACTICE_DESKS } from "./compiled-reference.ts";
import released from "./released-prints.json" with { type: "json" };
import { addTraits, noTraits, TRAITS, type Traits } from "./traits.ts";

/** Where a copy of the workbook that has no solutions keeps its own release's prints. */
export const PRINTS_FILE = "prints.json";
const GIVEN_DESKS = BUILT_IN_LABS.flatMap((lab) =>
  (lab.answersInStubs ?? []).map((name) => `${folderOf(lab)}/${name}`),
);

/** One stand-in file. Each trait is a list of hashes, in base 36 with spaces between. */
export type StoredPrint = { path: string } & Record<keyof Traits, string>;

export interface Print {
  /** The index of its step among the numbered ones. */
  stepIndex: number;
  traits: Traits;
  /** Those that no earlier step's stand-in has. A learner may build on an earlier step's. */
  own: Traits;
}

let known: Promise<Print[]> | undefined;

/** Of this release's stand-ins, and of those that earlier releases handed out. */
export function knownPrints(): Promise<Print[]> {
  known ??= currentPrints().then((current) => {
    const all = [...current, ...Object.values<StoredPrint[]>(released).flat()].map(parsed);
    return all.map((print) => {
      const earlier = all.filter(({ stepIndex }) => stepIndex < print.stepIndex);
      return {
        ...print,
        own: without(
          print.traits,
          earlier.map(({ traits }) => traits),
        ),
      };
    });
  });
  return known;
}

export async function currentPrints(): Promise<StoredPrint[]> {
  if (IS_HANDOUT) {
    return JSON.parse(String(readFiles(REFERENCE_ROOT, PRINTS_FILE).get(PRINTS_FILE) ?? "[]"));
  }
  // A whole desk answers any step, as the last step's stand-in does.
  const asLastStep = (path: string): string => `${CORE_STEPS.at(-1)?.id}/${path}`;
  const desks = PRACTICE_DESKS.flatMap((path) => [...readFiles(PACKAGE_ROOT, path)]).map(
    ([path, source]) => [asLastStep(path), source] as const,
  );
  const given = GIVEN_DESKS.map(
    (path) => [asLastStep(path), Buffer.from(releasedTexts(path)[0] ?? "")] as const,
  );
  return printsOf(new Map([...readFiles(REFERENCE_ROOT), ...desks]), new Map(given));
}

/** Of the stand-ins that these solutions give, and of files that are handed out unminified. */
export async function printsOf(solutions: Files, plain: Files = new Map()): Promise<StoredPrint[]> {
  const sources = [...solutions].filter(([path]) => stepOfPath(path)?.core && path.endsWith(".ts"));
  const written = noTraits();
  for (const [, source] of sources) await addTraits(source, written);
  written.wording.clear();
  const prints: StoredPrint[] = [];
  for (const [path, source] of [...sources, ...plain]) {
    const traits = without(await addTraits(plain.has(path) ? source : await minified(source)), [
      written,
    ]);
    if (plain.has(path)) traits.names.clear();
    const lists = TRAITS.map((name) => [
      name,
      [...traits[name]].map((hash) => hash.toString(36)).join(" "),
    ]);
    if (traits.names.size + traits.shape.size > 0)
      prints.push({ path, ...Object.fromEntries(lists) });
  }
  return prints;
}

function parsed(stored: StoredPrint): Omit<Print, "own"> {
  const traits = noTraits();
  for (const name of TRAITS) {
    for (const hash of stored[name].match(/\w+/g) ?? [])
      traits[name].add(Number.parseInt(hash, 36));
  }
  return { stepIndex: CORE_STEPS.indexOf(stepOfPath(stored.path) as Step), traits };
}

function without(traits: Traits, others: Traits[]): Traits {
  const left = noTraits();
  for (const name of TRAITS) {
    for (const hash of traits[name])
      if (!others.some((other) => other[name].has(hash))) left[name].add(hash);
  }
  return left;
}
