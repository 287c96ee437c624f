import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

/** By path, with forward slashes: a file's content, or where a link points. */
export type Tree = Record<string, string | Buffer | { link: string }>;

const LINK_MODE = 0o120777;

export function zipOf(tree: Tree, { compress = true } = {}): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(tree)) {
    if (typeof content === "object" && "link" in content) {
      zip.addBuffer(Buffer.from(content.link), path, { mode: LINK_MODE });
    } else {
      zip.addBuffer(Buffer.from(content), path, { compress });
    }
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Swaps text for text of the same length, to make the archives that a careful library will not. */
export function patched(zip: Buffer, from: string, to: string): Buffer {
  return Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
}

/** An archive whose paths have backslashes, as Windows PowerShell writes them. */
export async function windowsZipOf(tree: Tree): Promise<Buffer> {
  const paths = Object.keys(tree).sort((a, b) => b.length - a.length);
  return paths.reduce(
    (zip, path) => patched(zip, path, path.replaceAll("/", "\\")),
    await zipOf(tree),
  );
}

export function under(folder: string, tree: Tree): Tree {
  return Object.fromEntries(
    Object.entries(tree).map(([path, file]) => [`${folder}/${path}`, file]),
  );
}

export function readTree(root: string): Record<string, string> {
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    files.map((file) => [relative(root, file).replaceAll(sep, "/"), readFileSync(file, "utf8")]),
  );
}

export function writeTree(root: string, tree: Tree): void {
  mkdirSync(root, { recursive: true });
  for (const [path, content] of Object.entries(tree)) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, file);
    else writeFileSync(file, content);
  }
}
