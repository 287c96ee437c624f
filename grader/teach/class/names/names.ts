/** Leaves room for a suffix within the 255 bytes that a file's name may have. */
const MAX_NAME_BYTES = 200;
const NOT_IN_FILE_NAMES = process.platform === "win32" ? /[\\/:*?"<>|]/g : /\//g;

export const byName: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true })
  .compare;

/** macOS keeps an accent apart from its letter, and a spreadsheet's lookups would miss that. */
export function printable(name: string): string {
  return name.normalize("NFC").replace(/\p{Cc}/gu, " ");
}

/** For comparing ids and names that people have typed. */
export function folded(name: string): string {
  return printable(name).trim().toLowerCase();
}

export function fileNameOf(name: string): string {
  return name.replace(NOT_IN_FILE_NAMES, "_");
}

/** Numbers the names that would be one file's, as on Windows and macOS, which ignore case. */
export function uniqueNames(wanted: string[]): string[] {
  const keyOf = (name: string): string => fileNameOf(name).toLowerCase();
  const names = wanted.map(shortened);
  const reserved = new Set(names.map(keyOf));
  const given = new Set<string>();
  return names.map((own) => {
    let name = own;
    for (
      let count = 2;
      given.has(keyOf(name)) || (name !== own && reserved.has(keyOf(name)));
      count++
    ) {
      name = `${own} (${count})`;
    }
    given.add(keyOf(name));
    return name;
  });
}

function shortened(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES));
  return name.slice(0, read);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
