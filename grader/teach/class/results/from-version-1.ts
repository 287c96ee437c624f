import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import type { MarkedReport } from "../../marks/marks.ts";
import type { RefusalKind } from "../../submission/refusal.ts";
import { senderOf } from "../download/download.ts";
import { hashOf } from "./hash.ts";
import type { KeptStore } from "./kept.ts";

const REFUSALS: string[] = ["empty", "unreadable", "ambiguous", "refused"] satisfies RefusalKind[];

/** Version 1 kept a learner only as a report. Each becomes a record, with its marks as they were. */
export async function adoptVersion1(
  dir: string,
  written: string[],
  store: KeptStore,
): Promise<void> {
  const rows = gradebookOf(dir);
  // Sorted, so that of two attempts the later is put last.
  for (const path of written.toSorted()) {
    const name = /^reports\/(.+)\.json$/.exec(path)?.[1];
    const report = name === undefined ? undefined : reportAt(join(dir, path));
    if (name === undefined || !report?.marks) continue;
    const { source = name, status = "" } = rows.get(name) ?? {};
    // Version 1 took each file of a platform's download for a learner.
    const sender = (await senderOf(source)) ?? { id: name, name, source };
    if (report.problem) {
      const kind = (REFUSALS.includes(status) ? status : "unreadable") as RefusalKind;
      store.put({ sender, refusal: { kind, message: report.problem } });
    } else {
      const inherited = hashOf(path);
      store.save(inherited, { ...report, marks: { ...report.marks, remarks: [] } });
      store.put({ sender, inherited });
    }
  }
}

function reportAt(file: string): MarkedReport | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/** By name. The instructor may have edited or removed it. */
function gradebookOf(dir: string): Map<string, { source?: string; status?: string }> {
  const file = join(dir, "gradebook.csv");
  if (!existsSync(file)) return new Map();
  const options = { bom: true, relax_column_count: true, skip_records_with_error: true };
  const unescaped = (cell = ""): string => cell.replace(/^'(?=[=+\-@])/, "");
  const rows = parse<Record<string, string>>(readFileSync(file), { ...options, columns: true });
  return new Map(
    rows.map(({ name, source, status }) => [
      unescaped(name),
      { status, source: unescaped(source) || undefined },
    ]),
  );
}
