// gpt-tokenizer fills a Map with 200,000 tokens as it loads, which was nearly half of a step
// process's start-up. This gives it the same vocabulary from a sorted index, a token at a time.
import { GptEncoding } from "gpt-tokenizer/GptEncoding";

/** By rank: text, or bytes that are not text by themselves. */
type Vocabulary = (string | number[])[];

/** Flat data, which loads at the speed of a copy. */
export interface VocabularyIndex {
  /** The text tokens end to end, by rank. */
  text: string;
  /** Where each rank starts in `text`, and where the last one ends. */
  starts: Uint32Array;
  /** The ranks of the text tokens, in the order of their text. */
  sorted: Uint32Array;
  /** The tokens that the library must be given at the start: bytes, and single ASCII characters. */
  eager: Map<number, string | number[]>;
}

export function indexVocabulary(vocabulary: Vocabulary): VocabularyIndex {
  const texts = vocabulary.map((token) => (typeof token === "string" ? token : ""));
  const starts = new Uint32Array(texts.length + 1);
  for (const [rank, text] of texts.entries()) starts[rank + 1] = (starts[rank] ?? 0) + text.length;
  const sorted = [...texts.entries()]
    .filter(([, text]) => text)
    .sort(([, a], [, b]) => (a < b ? -1 : 1));
  const isEager = (token: string | number[]): boolean =>
    typeof token !== "string" || Buffer.byteLength(token) === 1;
  return {
    text: texts.join(""),
    starts,
    sorted: Uint32Array.from(sorted, ([rank]) => rank),
    eager: new Map([...vocabulary.entries()].filter(([, token]) => isEager(token))),
  };
}

/** The library's own o200k encoder. It reaches into one private field, so a test compares the two. */
export function encodingFrom({ text, starts, sorted, eager }: VocabularyIndex): GptEncoding {
  const textOf = (rank: number): string => text.slice(starts[rank], starts[rank + 1]);
  const rankOf = (token: string): number | undefined => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const rank = sorted[middle] as number;
      const found = textOf(rank);
      if (found === token) return rank;
      if (found < token) low = middle + 1;
      else high = middle;
    }
    return undefined;
  };

  const length = starts.length - 1;
  const vocabulary = new Proxy(
    { length, forEach: eager.forEach.bind(eager) },
    {
      get(target, key) {
        if (key in target) return Reflect.get(target, key);
        const rank = Number(key);
        return eager.get(rank) ?? (rank < length ? textOf(rank) : undefined);
      },
    },
  );
  const encoding = GptEncoding.getEncodingApi(
    "o200k_base",
    () => vocabulary as unknown as Vocabulary,
  );

  const ranks: Map<string, unknown> = Reflect.get(
    encoding,
    "bytePairEncodingCoreProcessor",
  ).bytePairStringRankEncoder;
  const known = ranks.get.bind(ranks);
  ranks.get = (token) => {
    let rank = known(token);
    if (rank === undefined) {
      rank = rankOf(token);
      if (rank !== undefined) ranks.set(token, rank);
    }
    return rank;
  };
  // The library took the number of the proxy's keys for the number of tokens.
  const vocabularySize = encoding.vocabularySize - Object.keys(vocabulary).length + length;
  return Object.assign(encoding, { vocabularySize });
}

export const VOCABULARY_FILE = "vocabulary.bin";
