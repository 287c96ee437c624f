// Reduces code to hashes of short runs of tokens, which moving, splitting and padding leave alone.
import { crc32 } from "node:zlib";
import jsTokens from "js-tokens";
import { compiledText, stringsIn } from "../loaded-files.ts";

export const TRAITS = ["names", "shape", "syntax", "wording"] as const;

/**
 * - `names`: runs with their variables' names, where one is as short as a minifier's.
 * - `shape`: runs without the names, so that renaming changes nothing.
 * - `syntax`: the same, with `{ text: t }` read as `{ text }`, as it is once the names are restored.
 * - `wording`: runs of words in strings.
 */
export type Traits = Record<(typeof TRAITS)[number], Set<number>>;

const RUN_LENGTH = 8;
const WORDS_IN_A_RUN = 3;
/** A string shorter than this holds no program. */
const MIN_EMBEDDED_CHARS = 100;
const KEYWORD =
  /^(async|await|break|case|catch|class|continue|else|finally|for|function|if|in|instanceof|new|null|of|return|this|throw|try|typeof|while|true|false)$/;
/** What formatters and bundlers add or take away. */
const FILLER = /^([{}]|const|let|var|export)$/;
/** With the number that a bundler adds to tell two apart. */
const MINIFIED_NAME = /^([A-Za-z_$])\d*$/;

export function noTraits(): Traits {
  return { names: new Set(), shape: new Set(), syntax: new Set(), wording: new Set() };
}

/** Adds a file's traits, and those of any code that it holds in a string. */
export async function addTraits(bytes: Buffer, traits = noTraits()): Promise<Traits> {
  const code = await compiledText(bytes);
  for (const statement of statementsOf(code)) {
    const named = runsOf(textsOf(statement, (name) => name.replace(MINIFIED_NAME, "#$1")));
    for (const run of named) if (run.includes("#")) traits.names.add(crc32(run));
    const shape = textsOf(statement, () => "x");
    for (const run of runsOf(shape)) traits.shape.add(crc32(run));
    const syntax = shape.join(" ").replace(/[\w$]+ : x(?= [,})=]|$)/g, "x");
    for (const run of runsOf(syntax.split(" "))) traits.syntax.add(crc32(run));
  }
  const strings = stringsIn(code).map(unescaped);
  for (const text of strings) {
    const words = text.match(/\S+/g) ?? [];
    if (words.length < WORDS_IN_A_RUN) continue;
    for (const run of windows(words, WORDS_IN_A_RUN)) traits.wording.add(crc32(run));
  }
  for (const text of [...strings, String(bytes)]) {
    const inner = embeddedIn(text);
    if (inner && inner.length < bytes.length) await addTraits(inner, traits);
  }
  return traits;
}

function embeddedIn(text: string): Buffer | undefined {
  if (text.length < MIN_EMBEDDED_CHARS) return undefined;
  const base64 = /^(?:data:[^,]*,)?([\w+/=\n-]+)$/.exec(text)?.[1];
  if (base64) return Buffer.from(base64, "base64");
  return text.includes("=") && text.includes("(") ? Buffer.from(text) : undefined;
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, char) => (char === "n" ? "\n" : char));
}

/** Without imports, and with every string as `"`. */
function statementsOf(code: string): string[][] {
  const statements: string[][] = [[]];
  for (const { type, value } of jsTokens(code)) {
    if (value === ";" || value === "function") statements.push([]);
    if (value === ";" || /^(WhiteSpace|LineTerminator)|Comment$/.test(type)) continue;
    statements.at(-1)?.push(/^String|Template/.test(type) ? '"' : value);
  }
  const isImport = ([first, second]: string[]): boolean => first === "import" && second !== "(";
  return statements.filter((tokens) => !isImport(tokens));
}

function textsOf(tokens: string[], variable: (name: string) => string): string[] {
  return tokens.map((token, index) => {
    const before = tokens[index - 1] ?? "";
    const isProperty =
      /^\??\.$/.test(before) || (tokens[index + 1] === ":" && /^[{,]$/.test(before));
    return isProperty || KEYWORD.test(token) || FILLER.test(token) || !/^[\p{L}_$]/u.test(token)
      ? token
      : variable(token);
  });
}

function runsOf(texts: string[]): string[] {
  const kept = texts.filter((text) => !FILLER.test(text));
  return windows(kept, RUN_LENGTH);
}

function windows(items: string[], length: number): string[] {
  const count = items.length > 2 ? Math.max(1, items.length - length + 1) : 0;
  return Array.from({ length: count }, (_, start) => items.slice(start, start + length).join(" "));
}
