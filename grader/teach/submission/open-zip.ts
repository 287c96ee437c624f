import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { messageOf } from "../../errors.ts";
import { type Entry, isLeftOut } from "./entry.ts";
import { refuseOver } from "./limits.ts";
import { Refusal } from "./refusal.ts";

const UTF8_NAME_FLAG = 0x800;
const FILE_TYPE_MASK = 0o170000;
const LINK_TYPE = 0o120000;

export interface OpenZip {
  entries: Entry[];
  close(): void;
}

/** Lists an archive. Nothing is unpacked until an entry is read. `name` is for messages. */
export async function openZip(file: Buffer, name: string): Promise<OpenZip> {
  let zip: yauzl.ZipFile | undefined;
  try {
    // yauzl hands the path to fs.open, which takes bytes too.
    const path = file as unknown as string;
    zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
    refuseOver("archiveEntries", zip.entryCount);
    return { entries: await listEntries(zip, name), close: zip.close.bind(zip) };
  } catch (error) {
    zip?.close();
    throw asRefusal(error, name);
  }
}

async function listEntries(zip: yauzl.ZipFile, name: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    const path = pathOf(entry, name);
    if (/(^\.|\/)$/.test(path) || path.split("/").some(isLeftOut)) continue;
    entries.push({
      path,
      size: entry.uncompressedSize,
      isLink: ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === LINK_TYPE,
      read: () => unpack(zip, entry, name),
    });
  }
  return entries;
}

function pathOf(entry: yauzl.Entry, name: string): string {
  // macOS writes UTF-8 names without saying so.
  const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_NAME_FLAG : 0);
  const path = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
  if (yauzl.validateFileName(path) === null) return posix.normalize(path);
  throw new Refusal(
    "refused",
    `${name} holds a path that leaves its folder: ${path.slice(0, 200)}. Zip steps/ again, from the folder that holds it.`,
  );
}

/** yauzl stops an entry that outgrows its stated size, and leaves the checksum to us. */
async function* unpack(
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
  name: string,
): AsyncIterable<Buffer> {
  if (entry.isEncrypted()) {
    throw new Refusal("unreadable", `${name} is encrypted. Zip it again without a password.`);
  }
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("a file does not match its checksum");
  } catch (error) {
    throw asRefusal(error, name);
  }
}

function asRefusal(error: unknown, name: string): Refusal {
  if (error instanceof Refusal) return error;
  const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error).split(". ")[0];
  return new Refusal("unreadable", `${name} is damaged or is not a zip archive (${cause}).`);
}
