import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, writeFile } from "../files.ts";
import { cacheDir } from "../runner/build/current-build.ts";

/** What `find` gave for this key, from the workbook's cache if it is there. */
export async function cached<Value>(
  name: string,
  key: string,
  find: () => Promise<Value>,
): Promise<Value> {
  const path = `${name}.json`;
  try {
    const found: { key: string; value: Value } = JSON.parse(
      readFileSync(join(cacheDir(), path), "utf8"),
    );
    if (found.key === key) return found.value;
  } catch {
    // It is missing or damaged.
  }
  const value = await find();
  try {
    writeFile(cacheDir(), path, jsonFile({ key, value }));
  } catch {
    // The autograder's cache is read-only. The next run finds it again.
  }
  return value;
}
