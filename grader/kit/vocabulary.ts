// Wording has three answers. It is wrong only when every word of it has been understood.
import { stemmer } from "stemmer";

export type Reading = "right" | "wrong" | "unsure";

/** The words of a text, in lower case. Those of a name such as `pendingReview` are parted. */
export function wordsIn(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

/** A test for the words of a list, in any inflection. */
export function vocabulary(list: string): (word: string) => boolean {
  let stems: Set<string> | undefined;
  return (word) => {
    stems ??= new Set(wordsIn(list).map(stemmer));
    return stems.has(stemmer(word));
  };
}
