// An empty database, cached because creating one takes several times as long as opening one.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";

/** False for a damaged one too, which is then made again. */
export function hasTemplate(file: string): boolean {
  try {
    return readFileSync(`${file}.crc`, "utf8") === String(crc32(readFileSync(file)));
  } catch {
    return false;
  }
}

export function saveTemplate(file: string, bytes: Uint8Array): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, bytes);
  renameSync(draft, file);
  writeFileSync(`${file}.crc`, String(crc32(bytes)));
}
