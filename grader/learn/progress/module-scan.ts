import { createHash } from "node:crypto";
import { type Dirent, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";

export interface ScannedFile {
  digest: string;
  savedAt: number;
  /** It may name a file that lies in no step: it has a `..` that leads to no numbered folder. */
  reachesOut: boolean;
}

/** The files that a step could load or read, by path within the module, in order. */
export type ModuleScan = Map<string, ScannedFile>;

/** A file above this is known by its size and time, and is not read. */
const MAX_READ_BYTES = 2 ** 21;
const PATH_OUT_OF_STEPS = /["'`/]\.\.(?!\.|(\/\.\.)*\/\d\d-)/;
const LITTER = [
  /^(node_modules|README\.md|Thumbs\.db|desktop\.ini|\.git)$/i,
  // What Vim, Emacs, JetBrains and others leave beside a file while they save it.
  /^\.?#|^4913$|~$|___jb_\w+___$|\.(sw[a-z]|tmp|bak|crswap)(\.[\d.]+)?$/,
  // Hidden files, unless they could be imported.
  /^\.(?!.*\.([cm]?[jt]s|json)$)/,
];

/** Some drives keep times to 2 s, so a newer file could be saved again and keep its stamp. */
const SETTLED_AFTER_MS = 3_000;

/** One save makes several scans, and most files have not been touched. */
const settled = new LRUCache<string, { stamp: string; file: ScannedFile }>({ max: 2_000 });

export function isLitter(name: string): boolean {
  return LITTER.some((pattern) => pattern.test(name));
}

/** `isWanted` is asked of folders too, whose paths end in a slash. */
export function scanModule(
  root: string,
  isWanted: (path: string) => boolean = () => true,
): ModuleScan {
  const scanFolder = (prefix: string): [string, ScannedFile][] =>
    entriesOf(join(root, prefix)).flatMap((entry): [string, ScannedFile][] => {
      const path = prefix + entry.name;
      if (entry.isDirectory()) return isWanted(`${path}/`) ? scanFolder(`${path}/`) : [];
      const file = isWanted(path) && scanFile(join(root, path));
      return file ? [[path, file]] : [];
    });
  return new Map(scanFolder(""));
}

/** An editor may be moving files about meanwhile, so whatever cannot be read is left out. */
function entriesOf(dir: string): Dirent[] {
  try {
    const entries = readdirSync(dir, { withFileTypes: true });
    return entries.filter(({ name }) => !isLitter(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

function scanFile(path: string): ScannedFile | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    const { size, mtimeMs, ctimeMs } = stats;
    const stamp = `${size} ${mtimeMs} ${ctimeMs}`;
    const known = settled.get(path);
    if (known?.stamp === stamp) return known.file;

    const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_AFTER_MS;
    const content = size > MAX_READ_BYTES ? `${size} ${mtimeMs}` : readFileSync(path);
    const digest = createHash("sha256").update(content).digest("hex");
    const file = { digest, savedAt: mtimeMs, reachesOut: PATH_OUT_OF_STEPS.test(String(content)) };
    if (isSettled) settled.set(path, { stamp, file });
    return file;
  } catch {
    return undefined;
  }
}
