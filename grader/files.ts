import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { fdir } from "fdir";

/** Contents by relative path, with forward slashes. */
export type Files = Map<string, Buffer>;

/** A larger file is known by its size and time. */
const MAX_DIGESTED_BYTES = 2 ** 21;

const LITTER = [
  /^(node_modules|\.git|__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini)$|^\._/i,
  // What Vim, Emacs, JetBrains and others leave beside a file while they save it.
  /^\.?#|^4913$|~$|___jb_\w+___$|\.(sw[a-p]|tmp|bak|crswap)(\.[\d.]+)?$/,
];

/** Whether a file or folder of this name was left by a system, an editor or a tool. */
export function isLitter(name: string): boolean {
  return LITTER.some((pattern) => pattern.test(name));
}

/**
 * The files and links below a folder, in order, with forward slashes. No link is followed.
 * A missing folder has none, and one that cannot be read is an error.
 */
export function listFiles(dir: string, isSkipped = isLitter): string[] {
  if (!fs.existsSync(dir)) return [];
  const walker = new fdir({ relativePaths: true, pathSeparator: "/", suppressErrors: false })
    .exclude(isSkipped)
    .filter((path) => !isSkipped(posix.basename(path)));
  return walker.crawl(dir).sync().sort();
}

/** The file or folder at `path` below `root`, by path from `root`. Empty when nothing is there. */
export function readFiles(root: string, path = ""): Files {
  const stats = fs.statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return new Map();
  const paths = stats.isDirectory()
    ? listFiles(join(root, path)).map((name) => posix.join(path, name))
    : [path];
  return new Map(paths.map((file) => [file, fs.readFileSync(join(root, file))]));
}

/** Stands for whatever is at a path: a file's bytes, a folder's names, or nothing. */
export function digestAt(path: string): string {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return digestOf(fs.readdirSync(path).sort().join("/"));
    if (!stats?.isFile()) return "none";
    return digestOf(
      stats.size > MAX_DIGESTED_BYTES ? `${stats.size} ${stats.mtimeMs}` : fs.readFileSync(path),
    );
  } catch {
    return "none";
  }
}

export function digestOf(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

export function inFolder(folder: string, files: Files): Files {
  return new Map([...files].map(([path, content]) => [`${folder}/${path}`, content]));
}

/**
 * Writes by rename, so that an interruption leaves no half of a file to be taken for an edit.
 * A file that is replaced keeps its mode.
 */
export function writeFile(root: string, path: string, content: Buffer): void {
  const file = join(root, path);
  const draft = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(dirname(file), { recursive: true });
  try {
    const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
    fs.writeFileSync(draft, content, { mode });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export function jsonFile(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

/** Tells files apart byte by byte, but for what git and editors change unasked: CRLF and a BOM. */
export function fingerprint(content: Buffer): string {
  const bytes = content.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
  const hash = createHash("sha256").update(bytes.replaceAll("\r\n", "\n"), "latin1");
  return hash.digest("hex").slice(0, 16);
}
