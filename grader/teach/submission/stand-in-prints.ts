import { releasedTexts } from "../../course/stubs.ts";
import { transform } from "../../course/transform.ts";
import { fingerprint } from "../../files.ts";
import { standInFiles, TYPES } from "./compiled-reference.ts";
import { isCode } from "./entry.ts";
import type { Work } from "./read-work.ts";
import { listed } from "./refusal.ts";
import released from "./released-stand-ins.json" with { type: "json" };

/** Far above any stand-in, however it has been reformatted. */
const MAX_BYTES = 100_000;
/** A file of types alone compiles to less, and is alike for everybody. */
const MIN_CODE_CHARS = 20;

let known: Promise<Set<string>> | undefined;

/** A handout's stand-in is nobody's work, whatever it is called now. Its stub takes its place. */
export async function withoutStandIns(work: Work): Promise<Work> {
  known ??= standInPrints().then(
    (prints) => new Set([...prints, ...Object.values(released).flat()]),
  );
  const standIns = await known;
  const files = new Map(work.files);
  const found: string[] = [];
  for (const [path, bytes] of work.files) {
    if (!isCode(path) || !standIns.has(await printOf(bytes))) continue;
    found.push(path);
    files.delete(path);
    const source = path.replace(/\.\w+$/, ".ts");
    const [stub] = releasedTexts(source);
    if (stub !== undefined && !files.has(source)) files.set(source, Buffer.from(stub));
  }
  if (found.length === 0) return work;
  // What is left of a file of types is alike for everybody, and would hide its stub.
  if (files.get(`${TYPES}.js`)?.length === 0 && !files.has(`${TYPES}.ts`)) {
    for (const ending of [".js", ".d.ts"]) files.delete(TYPES + ending);
    files.set(`${TYPES}.ts`, Buffer.from(releasedTexts(`${TYPES}.ts`)[0] ?? ""));
  }
  const remark = `The handout's stand-ins are not work, and count as not started: ${listed(found)}.`;
  return { files, remarks: [...work.remarks, remark] };
}

/** This release's. released-stand-ins.json holds those of earlier handouts, by release. */
export async function standInPrints(): Promise<string[]> {
  const prints = await Promise.all(
    [...(await standInFiles())].filter(([path]) => isCode(path)).map(([, bytes]) => printOf(bytes)),
  );
  return prints.filter(Boolean);
}

/** The same whatever a formatter did. Names count: the solutions themselves are not stand-ins. */
export async function printOf(bytes: Buffer): Promise<string> {
  if (bytes.length > MAX_BYTES) return "";
  const options = { loader: "ts", minifyWhitespace: true, legalComments: "none" } as const;
  const { code } = await transform(String(bytes), options).catch(() => ({ code: "" }));
  return code.length < MIN_CODE_CHARS ? "" : fingerprint(Buffer.from(code));
}
