import type { Entry } from "../../submission/entry.ts";

export type Platform = "canvas" | "moodle" | "blackboard" | "brightspace";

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
  /** What the download calls the work. */
  source: string;
  /** Of two attempts on one platform, the later sorts last. */
  attempt?: string;
  late?: boolean;
  /** On the platform's clock: "2026-10-14 23:59:30". */
  time?: string;
  /** The assignment's name or id, where the files' names have it. */
  assignment?: string;
  /** The platform hides whose work it is. */
  isAnonymous?: boolean;
  /** For the instructor. */
  note?: string;
}

/** What is known of the class before a download is read. It settles names that read in two ways. */
export interface Known {
  platform?: Platform;
  /** The names that the assignment may have, the likeliest first. */
  assignments?: string[];
  nameOf?(id: string): string | undefined;
}

/** One attempt, as it lies in a download. */
export interface HandIn {
  sender: Sender;
  items: Item[];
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
