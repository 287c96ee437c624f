import { text } from "node:stream/consumers";
import { groupBy } from "../names/names.ts";
import {
  type Group,
  groupItems,
  type HandIn,
  type Item,
  type Known,
  listAs,
  type Reading,
  sourceOf,
} from "./hand-in.ts";

/** assignment_user_attempt_time, and then a file's name, or ".txt" for the attempt's receipt. */
const NAME = /^(.+?_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)$/;
/** A receipt's first line: "Name: Learner One (lone)". */
const RECEIPT = /^[^:\n]*:\s*(.*?)\s*\(([^()\n]+)\)\s*$/m;
const MAX_RECEIPT_BYTES = 2 ** 20;

interface Part {
  /** The assignment's name and the user's. */
  key: string;
  time: string;
  /** Undefined for a receipt. */
  file?: string;
  item: Item;
}

interface Person {
  id: string;
  name: string;
}

export async function readBlackboard(items: Item[], { assignments = [] }: Known): Promise<Reading> {
  const { groups, others } = groupItems(items, (name) => {
    const [, key, day, clock = "", file] = NAME.exec(name) ?? [];
    return key === undefined
      ? undefined
      : { key, file, time: `${day} ${clock.replaceAll("-", ":")}` };
  });
  const people: (Person | undefined)[] = [];
  for (const parts of groups) people.push(await personOnReceipt(parts));

  // Both names may hold underscores, so where there is no receipt the assignment's must be known.
  const keys = groups.map(([{ key }]) => key);
  const known = people.flatMap((person, index) =>
    person ? (keys[index]?.slice(0, -person.id.length) ?? []) : [],
  );
  const prefixes = [
    ...new Set(known),
    ...assignments.map((name) => `${name}_`),
    commonPrefix(keys),
  ];
  const handIns = groups.flatMap((parts, index) => {
    const { key } = parts[0];
    const id = key.slice(prefixes.find((prefix) => key.startsWith(prefix))?.length);
    const person = people[index] ?? { id, name: id };
    return attemptsOf(parts, person, key.slice(0, -person.id.length - 1));
  });
  return { handIns, others };
}

async function personOnReceipt(parts: Group<Part>): Promise<Person | undefined> {
  const [receipt] =
    (await parts
      .find(({ file }) => !file)
      ?.item.list()
      .catch(() => [])) ?? [];
  if (!receipt || receipt.size > MAX_RECEIPT_BYTES) return undefined;
  const [, name, id] = RECEIPT.exec(await text(receipt.read()).catch(() => "")) ?? [];
  return id && parts[0].key.endsWith(`_${id}`) ? { id, name: name || id } : undefined;
}

/** Up to the last underscore that all have in common. */
function commonPrefix([first = "", ...rest]: string[]): string {
  const ends = [...first.matchAll(/_/g)].map(({ index }) => first.slice(0, index + 1));
  return ends.findLast((prefix) => rest.every((key) => key.startsWith(prefix))) ?? "";
}

/** An attempt that is only a comment is left out, unless there is no other. */
function attemptsOf(parts: Group<Part>, person: Person, assignment: string): HandIn[] {
  const files = parts.filter(({ file }) => file);
  return [...groupBy(files.length > 0 ? files : parts, ({ time }) => time)].map(([time, own]) => ({
    sender: {
      platform: "blackboard",
      ...person,
      source: sourceOf(own),
      attempt: time,
      time,
      assignment,
    },
    items: own.map(({ item }) => item),
    list: async () =>
      (await Promise.all(own.map(({ item, file }) => (file ? listAs(item, file) : [])))).flat(),
  }));
}
