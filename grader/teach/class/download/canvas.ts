import { isCode, isOtherArchive, isZip } from "../../submission/entry.ts";
import { groupBy } from "../names/names.ts";
import { isSameName } from "../names/same-name.ts";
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

const UPLOAD = String.raw`(?:([1-9]\d{2,})_(.+)|((?:link|text)\.html))$`;
const USER = String.raw`(?:(LATE|late)_)?([1-9]\d*)_${UPLOAD}`;
/** name_LATE_user_attachment_file, or name_user_link.html. A name in another script is left out. */
const NAME = new RegExp(String.raw`^(?:([^\sA-Z]*?)_)??${USER}`);
/** A name may end in a number, as "team_2" does. */
const NUMBERED_NAME = new RegExp(String.raw`^((?:[^\sA-Z]*?_)??\d+)_${USER}`);
const ANONYMOUS = new RegExp(`^()(?:(LATE)_)?(anon_[A-Za-z0-9]+)_${UPLOAD}`);
/** Below this, a number is likelier to be a team's than a user's. */
const FEW_TEAMS = 100;
const ATTEMPT_DIGITS = 20;

interface CanvasFile {
  key: string;
  name: string;
  id: string;
  late: boolean;
  /** The attachment's id, which grows with each upload. 0 for a link or a text. */
  upload: number;
  file: string;
}

type Upload = CanvasFile & { item: Item };

export function readCanvas(items: Item[], known: Known): Reading {
  const { groups, others } = groupItems(items, (name) => parse(name, known));
  // No two of a learner's attachments have one id, so such a number is a date or a course's.
  const isLookalike = (files: Upload[]): boolean =>
    known.platform !== "canvas" &&
    [...groupBy(files, ({ upload }) => upload)].some(
      ([upload, alike]) => upload > 0 && alike.length > 1,
    );
  return {
    handIns: groups
      .filter((files) => !isLookalike(files))
      .flatMap(attemptsAmong)
      .map(handInOf),
    others: [
      ...others,
      ...groups
        .filter(isLookalike)
        .flat()
        .map(({ item }) => item),
    ],
  };
}

function parse(itemName: string, { nameOf }: Known): CanvasFile | undefined {
  const [usual, numbered, anonymous] = [NAME, NUMBERED_NAME, ANONYMOUS].map((form) =>
    read(form, itemName),
  );
  const enrolled = usual && nameOf?.(usual.id);
  if (usual?.name && enrolled && isSameName(usual.name, enrolled)) return usual;
  if (anonymous) return anonymous;
  if (!usual || !numbered) return usual;
  const isNumbered = nameOf?.(numbered.id) || (!enrolled && Number(usual.id) < FEW_TEAMS);
  return isNumbered ? numbered : usual;
}

function read(form: RegExp, itemName: string): CanvasFile | undefined {
  const [, name = "", late, id, upload, file, page] = form.exec(itemName) ?? [];
  if (id === undefined) return undefined;
  const parts = { name, id, late: Boolean(late), upload: Number(upload ?? 0) };
  return { ...parts, key: `${name}_${id}`, file: file ?? page ?? "" };
}

/** Each archive is an attempt, and so is each run of loose files. Anything else goes with its neighbour. */
function attemptsAmong(files: Upload[]): Group<Upload>[] {
  const isArchive = ({ file, item }: Upload): boolean =>
    item.isFolder || isZip(file) || isOtherArchive(file);
  const isWork = (own: Upload): boolean => isArchive(own) || isCode(own.file);
  const attempts: Group<Upload>[] = [];
  for (const own of files.toSorted((a, b) => a.upload - b.upload)) {
    const last = attempts.at(-1);
    const isApart = isWork(own) && last?.some(isArchive(own) ? isWork : isArchive);
    if (!last || isApart || last[0].late !== own.late) attempts.push([own]);
    else last.push(own);
  }
  return attempts;
}

function handInOf(files: Group<Upload>): HandIn {
  const { id, name, late, upload } = files.at(-1) ?? files[0];
  const attempt = upload > 0 ? String(upload).padStart(ATTEMPT_DIGITS, "0") : undefined;
  // Two uploads may have had one name, which a mark such as Canvas's own keeps apart.
  const nameOf = (own: CanvasFile): string =>
    files.some((other) => other.file === own.file && other.upload > own.upload)
      ? own.file.replace(/(\.\w+)?$/, ` (${own.upload})$1`)
      : own.file;
  const isAnonymous = id.startsWith("anon_") || undefined;
  return {
    sender: {
      platform: "canvas",
      id,
      name: name || id,
      source: sourceOf(files),
      attempt,
      late,
      isAnonymous,
    },
    items: files.map(({ item }) => item),
    list: async () =>
      (await Promise.all(files.map((own) => listAs(own.item, nameOf(own), own.upload)))).flat(),
  };
}
