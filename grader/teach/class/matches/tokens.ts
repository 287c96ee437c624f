// Reduces code to what survives renaming and reformatting.
import { SourceMap } from "node:module";
import jsTokens from "js-tokens";
import { transform } from "../../../course/transform.ts";

const KEYWORDS = new Set(
  "async await break case catch class continue default delete else extends finally for function if in instanceof new null of return super switch this throw try typeof void while yield".split(
    " ",
  ),
);
const NO_MEANING = /^(WhiteSpace|LineTerminatorSequence|\w+Comment)$/;
const FILLER = /^([;,]|const|let|var|export)$/;

export interface Tokens {
  texts: string[];
  /** The line of the source that a token came from, counted from 1. */
  lineOf(index: number): number;
}

interface Token {
  type: string;
  value: string;
  line: number;
  column: number;
}

/** Compiling takes away types, and choices such as quotes, braces and one-use variables. */
export async function tokensOf(source: string): Promise<Tokens> {
  const options = {
    loader: "ts",
    minifySyntax: true,
    sourcemap: true,
    sourcesContent: false,
  } as const;
  const compiled = await transform(source, options).catch(() => undefined);
  const tokens = withoutImports(scan(compiled?.code ?? source));
  const kept = tokens.flatMap((token, index) =>
    textsOf(tokens, index).map((text) => ({ text, token })),
  );
  const map = compiled && new SourceMap(JSON.parse(compiled.map));
  return {
    texts: kept.map(({ text }) => text),
    lineOf(index): number {
      const { line = 0, column = 0 } = kept[index]?.token ?? {};
      const origin = map?.findEntry(line, column);
      return (origin && "originalLine" in origin ? origin.originalLine : line) + 1;
    },
  };
}

function scan(code: string): Token[] {
  const tokens: Token[] = [];
  let [line, column] = [0, 0];
  for (const { type, value } of jsTokens(code)) {
    if (!NO_MEANING.test(type)) tokens.push({ type, value, line, column });
    const parts = value.split("\n");
    line += parts.length - 1;
    column = (parts.length > 1 ? 0 : column) + (parts.at(-1)?.length ?? 0);
  }
  return tokens;
}

function withoutImports(tokens: Token[]): Token[] {
  let isImport = false;
  return tokens.filter(({ type, value, column }) => {
    isImport ||= value === "import" && column === 0;
    const isKept = !isImport;
    if (type === "StringLiteral") isImport = false;
    return isKept;
  });
}

/** A variable's name and the wording of a prompt are anybody's to change. A property's name mostly is not. */
function textsOf(tokens: Token[], index: number): string[] {
  const { type, value } = tokens[index] as Token;
  const at = (offset: number): string => tokens[index + offset]?.value ?? "";
  // Renaming turns `{ text }` into `{ text: t }`.
  const isShorthand = (key: number): boolean =>
    /^[{,]$/.test(at(key - 1)) &&
    at(key + 1) === ":" &&
    /^[\w$]+$/.test(at(key + 2)) &&
    /^[},]$/.test(at(key + 3));
  if (FILLER.test(value) || isShorthand(0) || isShorthand(-1)) return [];
  if (/String|Template/.test(type)) return ["text"];
  if (type === "PrivateIdentifier") return ["x"];
  if (type !== "IdentifierName") return [value];
  const isProperty = /^\??\.$/.test(at(-1)) || (at(1) === ":" && /^[{,]$/.test(at(-1)));
  return [isProperty || KEYWORDS.has(value) ? value : "x"];
}
