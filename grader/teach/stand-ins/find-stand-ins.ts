import { CORE_STEPS, type Step } from "../../course/course.ts";
import type { Files } from "../../files.ts";
import { loadedFiles } from "../loaded-files.ts";
import { knownPrints, type Print } from "./prints.ts";
import { addTraits, type Traits } from "./traits.ts";

const NAMES_SHARE = 0.5;
const WORDING_SHARE = 0.5;
/** The share of a print's hashes that must be found, and the fewest that prove anything. */
const RENAMED = { shape: { share: 0.6, least: 13 }, syntax: { share: 0.7, least: 20 } };
const LEAST_WITHOUT_WORDING = 35;
const LEAST_OWN = 5;

const traitsByFile = new WeakMap<Buffer, Promise<Traits>>();

/** The files from which a step runs its own stand-in, or a later step's. */
export async function standInsRunBy(step: Step, files: Files): Promise<string[]> {
  const loaded = new Map<string, Traits>();
  for (const [path, bytes] of await loadedFiles(step, files)) {
    const traits = traitsByFile.get(bytes) ?? addTraits(bytes);
    traitsByFile.set(bytes, traits);
    loaded.set(path, await traits);
  }
  const answers = (await knownPrints()).filter(
    ({ stepIndex }) => stepIndex >= CORE_STEPS.indexOf(step),
  );
  const holders = answers.flatMap((print) => {
    const trait = provingTrait(print, [...loaded.values()]);
    if (!trait) return [];
    const shares = [...loaded].map(([path, traits]) => ({
      path,
      share: shareFound(print.traits, trait, [traits]),
    }));
    const most = Math.max(...shares.map(({ share }) => share));
    return shares.filter(({ share }) => share > most / 2).map(({ path }) => path);
  });
  return [...new Set(holders)];
}

function provingTrait(print: Print, code: Traits[]): keyof Traits | undefined {
  const has = (traits: Traits, trait: keyof Traits, share: number, least: number): boolean => {
    const found = shareFound(traits, trait, code);
    return found >= share && found * traits[trait].size >= least;
  };
  const { traits, own } = print;
  if (has(traits, "names", NAMES_SHARE, 2) && has(own, "names", NAMES_SHARE, 2)) return "names";

  // A terse writer can arrive at a minifier's syntax, but not at the reference's sentences as well.
  const isWordless = traits.wording.size === 0;
  if (!isWordless && !has(traits, "wording", WORDING_SHARE, 1)) return undefined;
  return (["shape", "syntax"] as const).find((trait) => {
    const { share, least } = RENAMED[trait];
    const fewest = isWordless ? LEAST_WITHOUT_WORDING : least;
    return has(traits, trait, share, fewest) && has(own, trait, share, LEAST_OWN);
  });
}

function shareFound(wanted: Traits, trait: keyof Traits, code: Traits[]): number {
  const found = [...wanted[trait]].filter((hash) => code.some((file) => file[trait].has(hash)));
  return found.length / (wanted[trait].size || 1);
}
