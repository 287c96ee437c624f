import type { Entry } from "../../submission/entry.ts";

export type Platform = "canvas" | "moodle" | "blackboard";

/** A file or folder at the top of a download. */
export interface Item {
  name: string;
  isFolder: boolean;
  /** The file itself, or all that is below the folder. */
  list(): Promise<Entry[]>;
}

/** Who handed work in and when, as far as the download tells. */
export interface Sender {
  /** Undefined for a folder or zip that is simply named after its owner. */
  platform?: Platform;
  /** What the roster is joined on. */
  id: string;
  name: string;
  /** What the download calls the work that is marked. */
  source: string;
  /** Of two attempts on one platform, the later sorts last. */
  attempt?: string;
  late?: boolean;
  /** On the platform's clock: "2026-10-14 23:59:30". */
  time?: string;
  /** For the instructor. */
  note?: string;
}

export interface HandIn {
  sender: Sender;
  list(): Promise<Entry[]>;
}

/** What a platform's reader made of a download's items, and those that it did not recognise. */
export interface Reading {
  handIns: HandIn[];
  others: Item[];
}

/** An item's entries, under the name that the learner gave it. */
export async function listAs(item: Item, name: string, upload?: number): Promise<Entry[]> {
  const entries = await item.list();
  return entries.map((entry) => ({
    ...entry,
    upload,
    path: item.isFolder ? `${name}/${entry.path}` : name,
  }));
}

/** Sorts items into groups by what `parse` reads from their names. */
export function groupItems<Parts extends { key: string }>(
  items: Item[],
  parse: (name: string) => Parts | undefined,
): { groups: Group<Parts & { item: Item }>[]; others: Item[] } {
  const groups = new Map<string, Group<Parts & { item: Item }>>();
  const others: Item[] = [];
  for (const item of items) {
    const parts = parse(item.name);
    if (parts) groups.set(parts.key, [{ ...parts, item }, ...(groups.get(parts.key) ?? [])]);
    else others.push(item);
  }
  return { groups: [...groups.values()], others };
}

export type Group<Member> = [Member, ...Member[]];

export function sourceOf(files: { item: Item }[]): string {
  return files
    .map(({ item }) => item.name)
    .sort()
    .join(", ");
}
