import jsTokens, { type Token } from "js-tokens";

/** What stands before a path that is taken from the file's own folder. */
const BEFORE_A_PATH = /(^|[^.] )(from|import|(import|require|new URL|meta \. resolve) \()$/;
const TOKENS_LOOKED_BACK = 5;
const QUOTED_PATH = /^(["'`])(\.\.?(?:\/.*?)?)(\1|\$\{)$/;
const SPACING = /^(WhiteSpace|LineTerminatorSequence|\w+Comment)$/;

/**
 * Gives each relative path that a source imports to `rewrite`, and puts the result in its place.
 * Comments and other strings stay as they are, and the source need not compile.
 */
export function rewriteImports(source: string, rewrite: (path: string) => string): string {
  const before: string[] = [];
  const rewriteToken = ({ type, value }: Token): string => {
    if (SPACING.test(type)) return value;
    const isImported = BEFORE_A_PATH.test(before.slice(-TOKENS_LOOKED_BACK).join(" "));
    before.push(value);
    if (!isImported) return value;
    return value.replace(QUOTED_PATH, (_, open, path, close) => open + rewrite(path) + close);
  };
  return Array.from(jsTokens(source), rewriteToken).join("");
}
