// Finds secret keys by what a file holds, so that no command packs or copies one.
import type { Files } from "../files.ts";

export interface FoundKey {
  /** Completes "It holds…". Never the key itself. */
  kind: string;
  line: number;
}

const KNOWN_FORMS: [kind: string, pattern: RegExp][] = [
  [
    "a private key",
    /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----|^PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1\w{20}/,
  ],
  ["an API key", /(?<=^|[^A-Za-z\d-]|\\n)sk-(?=[\w-]*[A-Z\d]|[a-z-]*[a-z]{20})[\w-]{20,}/],
  [
    "an API key",
    /\b([sr]k_live_\w{16,}|AIza[\w-]{35}|gsk_\w{40,}|xai-\w{40,}|(AKIA|ASIA)[A-Z\d]{16}\b)/,
  ],
  [
    "an access token",
    /\b(gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|(hf|npm)_[A-Za-z\d]{30,}|xox[abprs]-[\w-]{20,})/,
  ],
  [
    "a database password",
    /\b(postgres(ql)?|mysql|mongodb(\+srv)?|rediss?):\/\/[^\s:/@]*:(?![$<]|pass(word)?@)[^\s@]+@(?!localhost|127\.|\[::1)[\w-]+\./,
  ],
];

const KEY_OF = "API|ACCESS|PRIVATE|SECRET|SUBSCRIPTION|OPENAI|AZURE|ANTHROPIC|MISTRAL";
const SECRET_NAME = String.raw`[\w-]*(?:(?:${KEY_OF})[_-]?KEY|SECRET|TOKEN|PASSWORD|DB[_-]?PASS)`;
/** A line of a .env file, a shell script or YAML. */
const SETTING = new RegExp(
  String.raw`^[\s#]*(?:export |set |\$env:)?${SECRET_NAME}\s*[=:]\s*["']?([^\s"'#]{6,})["']?\s*(?:#.*)?$`,
  "i",
);
/** In code or JSON, where tests plant made-up secrets, only a long run of letters and digits counts. */
const LITERAL = new RegExp(
  String.raw`\b${SECRET_NAME}["']?\s*[=:]\s*["'\`]((?=[a-z]*\d)[a-z\d+/=]{32,})["'\`]`,
  "i",
);
/** Outside code it needs no quotes, and may be anywhere in a line, as in a Dockerfile or a curl command. */
const BARE = new RegExp(String.raw`\b${SECRET_NAME}\s*[=:]\s*((?=[a-z]*\d)[a-z\d+/=]{32,})`, "i");
const PLACEHOLDER =
  /\.\.\.|…|[<>${}]|x{6}|\*{3}|your|example|change-?_?me|placeholder|dummy|fake|redacted/i;
const BLANKED = /x{12}|[-_]your[-_]/i;
/** As whole words, since a real key can spell one by chance. */
const PLANTED = /[-_](example|dummy|fake|placeholder)[-_]/;
const CODE_OR_DATA = /\.([cm]?[jt]sx?|json)$/i;
const KEY_STORE = /\.(p12|pfx|jks|keystore)$/i;
/** No key is longer, and a line of megabytes would make the patterns slow. */
const WORD = /[\w-]{300,}/g;

/** The first key in a file, if it has one. */
export function findKey(path: string, bytes: Buffer): FoundKey | undefined {
  if (KEY_STORE.test(path)) return { kind: "a private key", line: 1 };
  // Without its zero bytes, what PowerShell saves as UTF-16 reads as ASCII.
  const text = bytes.toString("latin1").replace(/\0|^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)/g, "");
  const lines = text.replace(WORD, (word) => word.slice(0, 300)).split(/\r?\n/);
  for (const [index, line] of lines.entries()) {
    const kind = kindIn(line, CODE_OR_DATA.test(path));
    if (kind) return { kind, line: index + 1 };
  }
  return undefined;
}

/** The files that hold no key, and what was found in each of the others, by path. */
export function withoutKeys(files: Files): { safe: Files; found: Map<string, FoundKey> } {
  const safe: Files = new Map();
  const found = new Map<string, FoundKey>();
  for (const [path, bytes] of files) {
    const key = findKey(path, bytes);
    if (key) found.set(path, key);
    else safe.set(path, bytes);
  }
  return { safe, found };
}

function kindIn(line: string, isCode: boolean): string | undefined {
  const isMadeUp = (text: string): boolean => BLANKED.test(text) || (isCode && PLANTED.test(text));
  const known = KNOWN_FORMS.find(([, pattern]) =>
    [...line.matchAll(new RegExp(pattern, "g"))].some(([text]) => !isMadeUp(text)),
  );
  if (known) return known[0];
  const forms = isCode ? [LITERAL] : [LITERAL, SETTING, BARE];
  const value = forms.map((form) => form.exec(line)?.[1]).find(Boolean);
  return value && !PLACEHOLDER.test(value) ? "a key or password" : undefined;
}
