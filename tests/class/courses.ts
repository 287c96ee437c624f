// Small classes on Canvas and Moodle, for tests that mark one more than once.
import { parse } from "csv-parse/sync";
import { type Tree, writeTree, zipOf } from "../support/file-tree.ts";
import { ANSWER, classOf } from "./canned-class.ts";
import { schemeOf } from "./support.ts";

const PEOPLE = { 101: "Ada One", 102: "Zoë Müller", 12: "Pat O'Brien", 2: "Sam Two" };
export const LATE = schemeOf(["02-context"], { latePenalty: 10, due: "2026-10-14 23:59:59" });

export const zip = (answer: string) => zipOf({ [`steps/${ANSWER}`]: answer });

/** `cells` are those of the assignment's column, by id. */
export function canvasRoster(cells = {}, column = "Lab 1 (5551)") {
  const rows = Object.entries(PEOPLE).map(
    ([id, name]) => `"${name.split(" ").reverse().join(", ")}",${id},A,Quiet,4,${cells[id] ?? ""}`,
  );
  return [
    `Student,ID,Section,Notes,Quiz (5550),${column}`,
    "Points Possible,,,,5,10",
    ...rows,
  ].join("\n");
}

/** `states` has each submission's status, the time of its last change, and any team, by id. */
export function moodleRoster(states = {}, { teams = false, idPrefix = "" } = {}) {
  const rows = Object.entries(PEOPLE).map(([id, name]) => {
    const [status = "No submission", modified = "-", team = "Default group"] = states[id] ?? [];
    return [
      `Participant ${idPrefix}${id}`,
      name,
      status,
      ...(teams ? [team] : []),
      "",
      "10.00",
      "Yes",
      modified,
    ];
  });
  const header = [
    "Identifier",
    "Full name",
    "Status",
    ...(teams ? ["Group"] : []),
    "Grade",
    "Maximum Grade",
    "Grade can be changed",
    "Last modified (submission)",
  ];
  return [header, ...rows].map((row) => row.join(",")).join("\n");
}

/** `mark` runs `class` on a new download, and gives the marks in upload.csv by id too. */
export function term(usual = {}) {
  const { run, read, beside, out } = classOf({});
  let count = 0;
  const mark = async (download: Tree, { roster, groups, ...options } = {}) => {
    count++;
    const files = {
      roster: roster && beside(`roster-${count}.csv`, roster),
      groups: groups && beside(`groups-${count}.csv`, groups),
    };
    const column = roster?.includes("Lab 1 (") ? "Lab 1" : undefined;
    const result = await run(
      { column, ...usual, ...options, ...files },
      beside(`download-${count}`, download),
    );
    const about = (id: number | string) =>
      result.rows.find((row) => row.id === String(id) && /[A-Z]/.test(row.name));
    return {
      ...result,
      about,
      get upload() {
        return marksIn(read("upload.csv"));
      },
    };
  };
  const override = (learners: object) =>
    writeTree(out, { "overrides.yaml": JSON.stringify({ version: 1, learners }) });
  return { mark, override, read, out };
}

function marksIn(upload: string) {
  const cells = parse(upload, { columns: true }).map((row) => [
    row.ID ?? row.Identifier.replace(/\D/g, ""),
    row.Grade ?? Object.values(row).at(-1),
  ]);
  return Object.fromEntries(
    cells.filter(([id, cell]) => id && cell).map(([id, cell]) => [id, Number(cell) || cell]),
  );
}
