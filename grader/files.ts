import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";

/** Contents by relative path, with forward slashes. */
export type Files = Map<string, Buffer>;

const LITTER = ["node_modules", ".DS_Store", "Thumbs.db"];

/** The file or folder at `path` below `root`, by path from `root`. Empty when nothing is there. */
export function readFiles(root: string, path = ""): Files {
  const stats = fs.statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return new Map();
  if (!stats.isDirectory()) return new Map([[path, fs.readFileSync(join(root, path))]]);
  const names = fs.readdirSync(join(root, path)).filter((name) => !LITTER.includes(name));
  return new Map(
    names.sort().flatMap((name) => [...readFiles(root, path ? `${path}/${name}` : name)]),
  );
}

export function inFolder(folder: string, files: Files): Files {
  return new Map([...files].map(([path, content]) => [`${folder}/${path}`, content]));
}

/** Writes by rename, so that an interruption leaves no half of a file to be taken for an edit. */
export function writeFile(root: string, path: string, content: Buffer): void {
  const file = join(root, path);
  const draft = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(dirname(file), { recursive: true });
  try {
    fs.writeFileSync(draft, content);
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
