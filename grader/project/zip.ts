import { basename, dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { messageOf, UsageError } from "../errors.ts";
import { type Files, writeFile } from "../files.ts";
import { isZip } from "../teach/submission/entry.ts";

const EXECUTABLE = 0o100755;
const PLAIN = 0o100644;

/** Writes the file that `--out` names, and gives its size. A script in it can be run. */
export async function saveZip(file: string, files: Files): Promise<number> {
  if (!isZip(file)) throw new UsageError(`--out must name a .zip file, not "${basename(file)}".`);
  const zip = new ZipFile();
  for (const [path, content] of files) {
    zip.addBuffer(content, path, {
      mode: content.toString("latin1", 0, 2) === "#!" ? EXECUTABLE : PLAIN,
    });
  }
  zip.end();
  const bytes = await buffer(zip.outputStream);
  try {
    writeFile(dirname(file), basename(file), bytes);
  } catch (error) {
    throw new UsageError(`--out must name a file that can be written. ${messageOf(error)}`);
  }
  return bytes.length;
}
