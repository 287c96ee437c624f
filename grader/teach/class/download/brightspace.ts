import { groupItems, type HandIn, type Item, listAs, type Reading, sourceOf } from "./hand-in.ts";

/** "user-assignment - name - time" for each attempt's folder, or with " - file" after it for a file. */
const NAME = /^(\d+)-(\d+) - (.+?) - ([^-]*\b\d{4}\b[^-]*?)(?: - (.+))?$/;
/** "Oct 2, 2026 926 PM" or "2 October 2026 21_26": a file's name cannot hold the colon. */
const TIME =
  /^(?:(\d\d?) )?([a-z]{3})[a-z.]*,? (?:(\d\d?),? )?(\d{4}),? (\d\d?)[_:. ]?(\d\d)\s*(?:([ap])\.?m\.?)?$/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

export function readBrightspace(items: Item[]): Reading {
  const { groups, others } = groupItems(items, (itemName) => {
    const [, id, assignment, name = "", when = "", file] = NAME.exec(itemName) ?? [];
    return id === undefined
      ? undefined
      : { key: `${id} ${when}`, id, assignment, name, when, file };
  });
  const handIns = groups.map((parts): HandIn => {
    const { id, assignment, name, when } = parts[0];
    const time = timeOf(when);
    return {
      sender: {
        platform: "brightspace",
        id,
        name,
        source: sourceOf(parts),
        attempt: time,
        time,
        assignment,
      },
      items: parts.map(({ item }) => item),
      list: async () =>
        (
          await Promise.all(
            parts.map(({ item, file }) => (file ? listAs(item, file) : item.list())),
          )
        ).flat(),
    };
  });
  return { handIns, others };
}

/** Undefined in a language that is not read here. Such attempts are then in no known order. */
function timeOf(when: string): string | undefined {
  const [, dayFirst, name = "", day = dayFirst, year, hour, minute, half] = TIME.exec(when) ?? [];
  const month = MONTHS.indexOf(name.toLowerCase()) + 1;
  if (month === 0 || day === undefined) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour;
  const [mm, dd, hh] = [month, day, hours].map((part) => String(part).padStart(2, "0"));
  return `${year}-${mm}-${dd} ${hh}:${minute}:00`;
}
