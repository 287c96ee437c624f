// Adds a download to the record of attempts. Reading one again adds nothing.
import { createHash } from "node:crypto";
import type { Step } from "../../../course/course.ts";
import { messageOf } from "../../../errors.ts";
import { findWork } from "../../submission/read-work.ts";
import { Refusal } from "../../submission/refusal.ts";
import type { HandIn } from "../download/hand-in.ts";
import { folded, groupBy } from "../names/names.ts";
import type { Attempt, WorkStore } from "./attempt.ts";

/** A larger submission is known by the steps in it alone. */
const MAX_PRINTED_BYTES = 64 * 2 ** 20;

export interface Intake {
  steps: Step[];
  store: WorkStore;
  run: number;
}

/** Gives the whole record, and the attempts of it that are in this download. */
export async function readAttempts(
  earlier: Attempt[],
  handIns: HandIn[],
  intake: Intake,
): Promise<{ attempts: Attempt[]; offered: Set<Attempt> }> {
  const attempts = earlier.map((attempt) => ({ ...attempt }));
  const index = groupBy(
    attempts.flatMap((attempt) => identitiesOf(attempt).map((key) => ({ key, attempt }))),
    ({ key }) => key,
  );
  // An upload that Canvas had hidden the name of is no newer for being named.
  const seenUnnamed = new Map(
    attempts.flatMap(({ sender, seen }) =>
      sender.isAnonymous && sender.attempt ? [[sender.attempt, seen] as const] : [],
    ),
  );
  const offered = new Set<Attempt>();
  for (const handIn of handIns) {
    const read = await attemptOf(handIn, intake);
    const known = identitiesOf(read)
      .flatMap((key) => index.get(key) ?? [])
      .find(({ attempt }) => !offered.has(attempt))?.attempt;
    // A roster or a newer workbook may read the same files better. They keep their place.
    if (known && read.refusal?.kind !== "error" && (read.work || !known.work)) {
      const { sender, work, remarks, refusal } = read;
      Object.assign(known, { sender, work, remarks, refusal, print: known.print ?? read.print });
    }
    read.seen = seenUnnamed.get(read.sender.attempt ?? "") ?? read.seen;
    if (!known) attempts.push(read);
    offered.add(known ?? read);
  }
  return { attempts, offered };
}

/** An attempt is one that was read before if its bytes are the same, or its owner and its steps are. */
function identitiesOf({ sender, print, work, refusal }: Attempt): string[] {
  const { platform, id, name, attempt, late = false, source } = sender;
  const content = work ?? refusal?.message;
  const owner = [platform, folded(id), platform && name, attempt, late];
  const keys =
    content === undefined
      ? []
      : [
          [source, content],
          [owner, content],
        ];
  return [...(print ? [print] : []), ...keys.map((key) => JSON.stringify(key))];
}

async function attemptOf(handIn: HandIn, { steps, store, run }: Intake): Promise<Attempt> {
  const seenOn = new Date().toLocaleDateString("sv");
  const attempt = { sender: handIn.sender, seen: run, seenOn, print: await printOf(handIn) };
  try {
    const { files, remarks } = await findWork(await handIn.list(), steps);
    return { ...attempt, work: store.putWork(files), remarks };
  } catch (error) {
    const kind = error instanceof Refusal ? error.kind : "error";
    return { ...attempt, refusal: { kind, message: messageOf(error) } };
  }
}

/** Undefined where not all of it was read. */
async function printOf({ items }: HandIn): Promise<string | undefined> {
  const hash = createHash("sha256");
  let total = 0;
  try {
    for (const item of items.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const entries = (await item.list()).toSorted((a, b) => (a.path < b.path ? -1 : 1));
      hash.update(JSON.stringify([item.name, entries.map(({ path, size }) => [path, size])]));
      total += entries.reduce((sum, { size }) => sum + size, 0);
      if (total > MAX_PRINTED_BYTES) return undefined;
      for (const entry of entries) for await (const chunk of entry.read()) hash.update(chunk);
    }
    return hash.digest("hex");
  } catch {
    return undefined;
  }
}
