import type { Entry } from "../../submission/entry.ts";
import { groupItems, type Item, listAs, type Reading, sourceOf } from "./hand-in.ts";

/** A folder for each learner, or with "Download submissions in folders" off, a file name after it. */
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/;

/**
 * Moodle's download holds the latest attempt alone. Its worksheet tells which were late. A team's
 * folder has the group's name and id, and the default group has no id.
 */
export function readMoodle(items: Item[]): Reading {
  const { groups, others } = groupItems(items, (itemName) => {
    const [, name = "", id = name, kind, file] = NAME.exec(itemName) ?? [];
    return kind === undefined ? undefined : { key: `${name}_${id}`, id, name, kind, file };
  });
  const handIns = groups.map((all) => {
    const { id, name } = all[0];
    const uploads = all.filter(({ kind }) => kind === "file");
    const parts = uploads.length > 0 ? uploads : all;
    const lists = (): Promise<Entry[]>[] =>
      parts.map(({ item, file }) => (file ? listAs(item, file) : item.list()));
    return {
      sender: { platform: "moodle" as const, id, name: name || id, source: sourceOf(parts) },
      items: parts.map(({ item }) => item),
      list: async () => (await Promise.all(lists())).flat(),
    };
  });
  return { handIns, others };
}
