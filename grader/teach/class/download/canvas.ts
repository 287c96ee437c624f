import {
  type Group,
  groupItems,
  type HandIn,
  type Item,
  listAs,
  type Reading,
  sourceOf,
} from "./hand-in.ts";

/** name_LATE_user_attachment_file, or name_user_link.html. A name in another script is left out. */
const NAME = /^(?:([^\sA-Z]*?)_)??(?:(LATE|late)_)?(\d+)_(?:(\d{3,})_(.+)|((?:link|text)\.html))$/;
const ATTEMPT_DIGITS = 20;

interface CanvasFile {
  key: string;
  name: string;
  id: string;
  late: boolean;
  /** The attachment's id, which grows with each upload. */
  upload: number;
  file: string;
}

export function readCanvas(items: Item[]): Reading {
  const { groups, others } = groupItems(items, parse);
  return { handIns: groups.map(handInOf), others };
}

function parse(itemName: string): CanvasFile | undefined {
  const [, name = "", late, id, upload, file, page] = NAME.exec(itemName) ?? [];
  if (id === undefined) return undefined;
  const parts = { name, id, late: Boolean(late), upload: Number(upload ?? 0) };
  return { ...parts, key: `${name}_${id}`, file: file ?? page ?? "" };
}

function handInOf(files: Group<CanvasFile & { item: Item }>): HandIn {
  const { id, name, late, upload } = files.reduce((a, b) => (b.upload > a.upload ? b : a));
  const attempt = String(upload).padStart(ATTEMPT_DIGITS, "0");
  // Two uploads may have had one name, which a mark such as Canvas's own keeps apart.
  const nameOf = (own: CanvasFile): string =>
    files.some((other) => other.file === own.file && other.upload > own.upload)
      ? own.file.replace(/(\.\w+)?$/, ` (${own.upload})$1`)
      : own.file;
  return {
    sender: { platform: "canvas", id, name: name || id, source: sourceOf(files), attempt, late },
    list: async () =>
      (await Promise.all(files.map((own) => listAs(own.item, nameOf(own), own.upload)))).flat(),
  };
}
