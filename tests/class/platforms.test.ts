import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Roster } from "../../grader/teach/class/roster/roster.ts";
import { type Tree, under, zipOf } from "../support/file-tree.ts";
import { ANSWER, classOf } from "./canned-class.ts";
import { schemeOf } from "./support.ts";

const right = await zipOf({ [`steps/${ANSWER}`]: "right" });
const wrong = await zipOf({ [`steps/${ANSWER}`]: "wrong" });
const LATE = schemeOf(["02-context"], { latePenalty: 10, due: "2026-10-14 23:59:59" });

/** In each: Ada's later attempt is right, Zoë is late with a loose file, Pat's is junk, and Sam is absent. */
const PLATFORMS: Record<
  string,
  { download: Tree; roster(...marks: string[]): string; marks: string[] }
> = {
  Canvas: {
    download: {
      "oneada_101_9001_steps.zip": wrong,
      "oneada_101_9007_steps-1.zip": right,
      "mullerzoe_LATE_102_9003_billing-tools.ts": "wrong",
      "mullerzoe_LATE_102_9008_billing-tools-1.ts": "right",
      "obrienpat_103_link.html": "<a href='https://example.com'>",
      "stranger_999_9005_steps.zip": right,
    },
    roster: (ada = "", zoe = "") =>
      [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5551),Current Score",
        ",,,,,Manual Posting,",
        "    Points Possible,,,,,25.00,(read only)",
        `"One, Ada",101,007,ada,A,${ada},80.00`,
        `"Müller, Zoë",102,008,zoe,A,${zoe},`,
        `"O'Brien, Pat",103,009,=pat,A,,`,
        '"Two, Sam",104,010,sam,A,EX,',
        "",
      ].join("\n"),
    marks: ["25", "22.5"],
  },
  Moodle: {
    download: {
      "Ada One_101_assignsubmission_file/steps.zip": right,
      "Ada One_101_assignsubmission_onlinetext/onlinetext.html": "Here it is",
      "Zoë Müller_102_assignsubmission_file_/billing-tools.ts": "right",
      "Pat O'Brien_103_assignsubmission_onlinetext/onlinetext.html": "I will send it",
      "A Stranger_999_assignsubmission_file_steps.zip": right,
    },
    roster: (ada = "", zoe = "") =>
      [
        "\uFEFFID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Feedback als Kommentar",
        `Teilnehmer/in101;Ada One;Zur Bewertung abgegeben;${ada};25,00;Ja;`,
        `Teilnehmer/in102;Zoë Müller;Zur Bewertung abgegeben - 2 Stunden zu spät;${zoe};25,00;Ja;"a;b"`,
        ";;;;;;",
        "Teilnehmer/in103;Pat O'Brien;Zur Bewertung abgegeben;;25,00;Ja;",
        "Teilnehmer/in104;Sam Two;Keine Abgabe;;25,00;Ja;",
        "",
      ].join("\r\n"),
    marks: ["25", "22,5"],
  },
  Blackboard: {
    download: {
      "Lab_1_a_one_attempt_2026-10-13-08-00-00_steps.zip": wrong,
      "Lab_1_a_one_attempt_2026-10-13-08-00-00.txt": "Name: Ada One (a_one)\nAssignment: Lab_1",
      "Lab_1_a_one_attempt_2026-10-14-23-59-30_steps.zip": right,
      "Lab_1_a_one_attempt_2026-10-14-23-59-30.txt": "Name: Ada One (a_one)\nAssignment: Lab_1",
      "Lab_1_a_one_attempt_2026-10-20-10-00-00.txt": "Name: Ada One (a_one)\nOnly a comment",
      "Lab_1_0102_attempt_2026-10-15-00-00-01_billing-tools.ts": "right",
      "Lab_1_pat_attempt_2026-10-14-10-00-00_steps.zip": "junk",
      // Not Sam, whose name ends it.
      "Lab_1_not_sam_attempt_2026-10-14-10-00-00_steps.zip": right,
    },
    roster: (ada = "Needs Grading", zoe = "") =>
      [
        [
          "Last Name",
          "First Name",
          "Username",
          "Total [Total Pts: up to 90 Score] |1",
          "Lab_1 [Total Pts: 25 Score] |664617",
        ],
        ["One", "Ada", "a_one", "3.00", ada],
        ["Müller", "Zoë", "0102", "", zoe],
        ["O'Brien", "Pat", "pat", "", "Needs Grading"],
        ["Two", "Sam", "sam", "", ""],
      ]
        .map((row) => `${row.map((cell) => `"${cell}"`).join("\t")}\r\n`)
        .join(""),
    marks: ["25", "22.5"],
  },
};

describe.each([
  ["Canvas", "a zip", (tree: Tree) => zipOf(tree)],
  ["Moodle", "a zip of its folder", (tree: Tree) => zipOf(under("submissions", tree))],
  ["Blackboard", "a folder", async (tree: Tree) => tree],
])("%s, as %s,", (platform, _, wrap) => {
  const { download, roster, marks } = PLATFORMS[platform];

  test("comes back as its own gradebook", async () => {
    const { run, read, beside } = classOf({});
    const options = { roster: beside("roster.csv", roster()), scheme: LATE };
    const { rows } = await run(options, beside("download", await wrap(download)));

    expect(read("upload.csv")).toBe(roster(...marks));
    const about = (name: RegExp) => rows.find((row) => name.test(row.name));
    expect(rows).toHaveLength(5);
    expect(about(/Zoë/)).toMatchObject({ isLate: true, penalty: 1, mark: { score: 9 } });
    expect(about(/Pat/)).not.toHaveProperty("mark");
    expect(about(/Sam/)).toMatchObject({ status: "missing" });
    expect(about(/stranger|not_sam/i)?.reason).toContain("matches nobody in the roster");
    expect(read(`reports/${about(/Zoë/)?.name}.txt`)).toContain("late, which costs 10% of 10: 1.");
  });

  test("has one row for each learner without a roster", async () => {
    const { rows } = await classOf(download).run();
    expect(rows.map(({ mark }) => mark?.score).sort()).toEqual([10, 10, 10, undefined]);
  });
});

const { Canvas, Moodle, Blackboard } = PLATFORMS;

test("late work joins the class, on the last roster, and an older attempt does not undo a newer", async () => {
  const { run, read, beside } = classOf(Canvas.download);
  await run({ roster: beside("roster.csv", Canvas.roster()) });
  const more = { "obrienpat_LATE_103_9100_steps.zip": wrong, "oneada_101_9001_steps.zip": wrong };
  const { rows, graded } = await run({}, beside("more", more));
  expect(graded).toEqual(["wrong"]);
  expect(rows).toHaveLength(5);
  expect(read("upload.csv")).toBe(Canvas.roster("25", "25").replace("=pat,A,", "=pat,A,12.5"));
});

test("a Moodle status that may mean late is shown, and leaves the row blank until it is decided", async () => {
  const { run, beside } = classOf(Moodle.download);
  const roster = beside(
    "roster.csv",
    Moodle.roster().replace("2 Stunden zu spät", "2 uur te laat"),
  );
  const { rows } = await run({ roster, scheme: LATE });
  expect(rows.at(-1)).toMatchObject({
    status: "pending",
    reason: expect.stringContaining("te laat"),
  });
});

test("a file named after an id joins the roster, and one named after a person does not", async () => {
  const { run, read, beside } = classOf({ "0102.zip": right, "Ada One.zip": right });
  await run({ roster: beside("roster.csv", Blackboard.roster()) });
  expect(read("upload.csv")).toBe(Blackboard.roster(undefined, "25"));
});

test("numbers in ordinary names do not make two people one", async () => {
  const { rows } = await classOf({
    "ada_2026_1014_v1.zip": right,
    "bob_2026_1014_v1.zip": wrong,
  }).run();
  expect(rows.map(({ mark }) => mark?.score)).toEqual([10, 5]);
});

test.each([
  ["another platform's roster", Canvas.download, Moodle.roster(), LATE, /from canvas.*from moodle/],
  [
    "a penalty with no due time",
    Blackboard.download,
    undefined,
    { ...LATE, due: undefined },
    /due: /,
  ],
  ["a penalty with no worksheet", Moodle.download, undefined, LATE, /Add --roster/],
])("%s is a wrong call", async (_, download, roster, scheme, message) => {
  const { run, beside } = classOf(download);
  await expect(run({ scheme, roster: roster && beside("r.csv", roster) })).rejects.toThrow(message);
});

describe("a roster", () => {
  const open = (bytes: string | Buffer, column?: string) =>
    new Roster({ name: "r.csv", bytes: Buffer.from(bytes), column });
  const half = (id: string) => new Map([[id, { score: 40, outOf: 80 }]]);

  test.each([
    ["UTF-16, as Blackboard's .xls", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["Latin-1, as Excel saves it", (text: string) => Buffer.from(text, "latin1")],
    [
      "a title and empty rows",
      (text: string) => Buffer.from(`Spring term\r\n\r\n${text}\r\n\t\t\r\n`),
    ],
  ])("in %s is given back as it came", (_, save) => {
    const roster = open(save(Blackboard.roster()));
    expect(roster.find("0102")?.name).toBe("Zoë Müller");
    expect(roster.filledIn(half("0102"))).toEqual(save(Blackboard.roster(undefined, "12.5")));
  });

  test("from Moodle in English is read by its headings", () => {
    const sheet = (grade: string) =>
      `Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Feedback comments"\n"Participant 7","Ann Late",007,"Submitted for grading - 3 mins late",${grade},100.00,\n`;
    const roster = open(sheet(""));
    expect(roster.people).toMatchObject([
      { id: "7", name: "Ann Late", submission: { isLate: true } },
    ]);
    expect(String(roster.filledIn(half("7")))).toBe(sheet("50"));
  });

  test("with several assignment columns asks for one by name", () => {
    const sheet = (mark: string) =>
      `Student,ID,Quiz (1),Lab (2),Lab (3),Score (2026)\nPoints Possible,,5,10,"1,000.00",(read only)\nAda,7,4,,${mark},\n`;
    expect(() => open(sheet(""))).toThrow(/--column "Quiz"\n.*"Lab \(2\)"\n.*"Lab \(3\)"$/);
    expect(() => open(sheet(""), "lab")).toThrow('several columns "lab"');
    expect(String(open(sheet(""), "Lab (3)").filledIn(half("7")))).toBe(
      'Student,ID,Lab (3),Score (2026)\nPoints Possible,,"1,000.00",(read only)\nAda,7,500,\n',
    );
  });

  test.each([
    ["name,email\nAda,a@example.com", /must be one of these/],
    ["Student,ID,Lab (1)\nAda,7,", /how many points/],
    ['Student,ID,Lab (1)\nPoints Possible,,"1,000"\nAda,7,', /two ways/],
    ["Last Name,First Name,Username,Lab [Total Pts: 10 Letter] |1\nA,B,c,", /marked in points/],
    ["PK\x03\x04", /save it as CSV/],
  ])("%j is refused", (text, message) => {
    expect(() => open(text)).toThrow(message);
  });

  test("is never the file that is written", async () => {
    const { run, out, beside } = classOf(Canvas.download);
    await run({ roster: beside("roster.csv", Canvas.roster()) });
    const upload = join(out, "upload.csv");
    await expect(run({ roster: upload })).rejects.toThrow("the file that this run writes");
    expect(readFileSync(upload, "utf8")).toBe(Canvas.roster("25", "25"));
  });
});
