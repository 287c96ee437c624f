import { describe, expect, test } from "vitest";
import { releasedTexts } from "../../grader/course/stubs.ts";
import { zipOf } from "../support/file-tree.ts";
import { ANSWER, TRIAGE } from "./canned-class.ts";
import { canvasRoster, LATE, moodleRoster, term, zip } from "./courses.ts";
import { schemeOf } from "./support.ts";

const [right, wrong] = await Promise.all(["right", "wrong"].map(zip));
const roster = canvasRoster();
const FIRST = { "oneada_101_9001_steps.zip": wrong };

test("the first command again does not undo emailed work, and an override can", async () => {
  const { mark, override, read } = term();
  await mark(FIRST, { roster });
  expect((await mark({ "101.zip": right })).changed).toEqual([
    "One, Ada: from 5 of 10 to 10 of 10. Attempt 2 counts now: 101.zip.",
  ]);
  const again = await mark(FIRST, { roster });
  expect(again.upload).toEqual({ 101: 10 });
  expect(again.said).toMatch(/only an earlier attempt.*No mark changed since the last run\.$/);
  expect(read("reports/One, Ada.txt")).toContain("Attempt 2 of 2 counts: 101.zip");

  override({ 101: { attempt: 1 } });
  expect((await mark(FIRST)).changed).toEqual([
    expect.stringMatching(/to 5 of 10.*override changed/),
  ]);
  await expect(mark({ "101.zip": right }, { prune: true })).rejects.toThrow("--prune would change");
});

test.each([
  ["an extension", "oneada_LATE_101_9001_a.zip", "oneada_101_9001_a.zip", canvasRoster()],
  ["a new surname", "oneada_101_9001_a.zip", "kingada_101_9001_a.zip", canvasRoster()],
  [
    "a new surname on Moodle",
    "Ada One_101_assignsubmission_file/a.zip",
    "Ada King_101_assignsubmission_file/a.zip",
    moodleRoster({ 101: ["Submitted for grading", "1 October"] }),
  ],
])("an upload that %s renames does not undo emailed work", async (_, was, is, roster) => {
  const { mark, override } = term({ scheme: LATE });
  await mark({ [was]: wrong }, { roster });
  await mark({ "101.zip": right });
  const renamed = /king/i.test(is) ? roster.replace("One", "King") : roster;
  expect((await mark({ [is]: wrong }, { roster: renamed })).upload).toEqual({ 101: 10 });
  override({ 101: { attempt: 3 } });
  expect((await mark({ [was]: wrong })).upload).toEqual({ 101: 5 });
});

test("an anonymous upload that gets its name does not undo emailed work", async () => {
  const { mark } = term();
  await mark({ "anon_aB3dE_9001_steps.zip": wrong }, { roster });
  await mark({ "101.zip": right });
  expect((await mark(FIRST)).upload).toEqual({ 101: 10 });
});

test("without a roster, an email still joins the learner of that id", async () => {
  const { mark } = term();
  await mark(FIRST);
  expect((await mark({ "101.zip": right })).rows).toMatchObject([
    { mark: { score: 10 }, attempt: 2 },
  ]);
});

test("work that differs and came together is left for the instructor", async () => {
  const { mark, override } = term();
  const both = { ...FIRST, "101.zip": right };
  const { upload, about } = await mark(both, { roster });
  expect([upload, about(101).status]).toEqual([{}, "ambiguous"]);
  override({ 101: { attempt: 2 } });
  expect((await mark(both)).upload).toEqual({ 101: 10 });
});

describe("a later upload", async () => {
  const scheme = schemeOf(["02-context", "03-triage"], { latePenalty: 50 });
  const whole = await zipOf({ [ANSWER]: "wrong", [TRIAGE]: "right" });
  const [stub] = releasedTexts(TRIAGE);
  const uploads = [
    ["steps-1.zip", "junk", 7.5, "does not count: steps-1.zip is damaged"],
    ["steps-1.zip", whole.subarray(0, 90), 7.5, "does not count"],
    ["steps.7z", "junk", 7.5, "not a zip"],
    ["notes.pdf", "", 7.5, "does not count"],
    ["steps-1.zip", await zipOf({ [TRIAGE]: stub }), 7.5, "only stubs"],
    ["steps-1.zip", await zipOf({ "04-guardrail/guardrail.ts": "mine" }), 7.5, "not assigned"],
    ["billing-tools.ts", "", 7.5, "does not count"],
    ["billing-tools-1.ts", "right", 5, `no work in ${TRIAGE}`],
    ["steps-1.zip", right, 5, `no work in ${TRIAGE}`],
    ["steps-1.zip", await zipOf({ [ANSWER]: "right", [TRIAGE]: stub }), 5, `no work in ${TRIAGE}`],
  ];

  test.each(uploads)(
    "%s (%#) keeps the good work, and says so",
    async (name, content, score, reason) => {
      const [first, later] = [
        { "oneada_101_9001_steps.zip": whole },
        { [`oneada_LATE_101_9002_${name}`]: content },
      ];
      for (const downloads of [[first, later], [later, first], [{ ...first, ...later }]]) {
        const { mark } = term({ scheme });
        let last: Awaited<ReturnType<typeof mark>>;
        for (const download of downloads) last = await mark(download, { roster });
        expect(last.upload).toEqual({ 101: score });
        expect(last.about(101).reason).toContain(reason);
      }
    },
  );

  test("keeps a helper that it imports, and no other", async () => {
    const { mark } = term();
    const files = { [ANSWER]: "wrong", "lib/money.ts": "1", "02-context/unused.ts": "2" };
    await mark({ "oneada_101_9001_steps.zip": await zipOf(files) }, { roster });
    const { about } = await mark({ "oneada_101_9002_billing-tools.ts": 'right "../lib/money"' });
    expect(about(101).reason).toContain("no work in lib/money.ts, so");
  });
});

test("tampering is held for the instructor, and no earlier attempt counts in its place", async () => {
  const { mark, override } = term();
  await mark(FIRST, { roster });
  const later = { "oneada_101_9002_steps.zip": await zip("tampers") };
  const { upload, about } = await mark(later);
  expect([upload, about(101)]).toMatchObject([
    {},
    { status: "held", reason: "It replaced process.send." },
  ]);
  expect(about(101).mark).toBeUndefined();
  override({ 101: { score: 3 } });
  expect((await mark(later)).upload).toEqual({ 101: 3 });
});

test("an appeal on one step makes no total while the other is unknown, and new work under it is named", async () => {
  const { mark, override } = term({ scheme: schemeOf(["02-context", "03-triage"]) });
  const both = (answer) => zipOf({ [ANSWER]: answer, [TRIAGE]: "right" });
  const first = { "oneada_101_9001_steps.zip": await both("wrong") };
  await mark(first, { roster });
  override({ 101: { steps: { 2: 8 } } });
  expect((await mark(first)).upload).toEqual({ 101: 9 });
  expect((await mark({ "101.zip": await both("right") })).said).toContain(
    "still apply: - One, Ada",
  );
  expect((await mark({ "101.zip": await both("right again") }, { only: ["102"] })).upload).toEqual(
    {},
  );
});

test.each([{ attempt: 1 }, { late: false }])(
  "new work under the override %o is named, once",
  async (entry) => {
    const { mark, override } = term({ scheme: LATE });
    await mark(FIRST, { roster });
    override({ 101: entry });
    await mark(FIRST);
    const later = { "oneada_LATE_101_9002_steps.zip": right };
    expect((await mark(later)).said).toContain("still apply: - One, Ada");
    expect((await mark(later)).said).not.toContain("still apply");
  },
);

test("a team's `attempt` is refused if its members number the attempts differently", async () => {
  const { mark, override } = term();
  const state = ["Submitted for grading", "1 October", "Red"];
  const roster = moodleRoster({ 101: state, 102: state }, { teams: true });
  const ofTeam = (work) => ({ "Red_7_assignsubmission_file/steps.zip": work });
  await mark(ofTeam(wrong), { roster });
  await mark({ "101.zip": wrong });
  await mark(ofTeam(right));
  override({ Red: { attempt: 1 } });
  expect((await mark(ofTeam(right))).upload).toEqual({ 101: 5, 102: 5 });
  override({ Red: { attempt: 2 } });
  await expect(mark(ofTeam(right))).rejects.toThrow("not the same work for every member");
});

describe("lateness", () => {
  test("of a damaged upload on Moodle is not that of the email before it", async () => {
    const { mark } = term({ scheme: LATE });
    await mark({ "101.zip": right }, { roster: moodleRoster() });
    const roster = moodleRoster({ 101: ["Submitted for grading - 2 days late", "16 October"] });
    const { upload } = await mark(
      { "Ada One_101_assignsubmission_file/a.zip": "junk" },
      { roster },
    );
    expect(upload).toEqual({ 101: 10 });
  });

  test("outlasts an email, and ends with an extension on Canvas", async () => {
    const { mark } = term({ scheme: LATE });
    const late = {
      "oneada_LATE_101_9001_steps.zip": wrong,
      "mullerzoe_LATE_102_9002_steps.zip": right,
    };
    expect((await mark(late, { roster })).said).toContain("Late Policies");
    expect((await mark({ "101.zip": right })).upload).toEqual({ 101: 9, 102: 9 });
    expect((await mark({ "mullerzoe_102_9002_steps.zip": right })).upload).toEqual({
      101: 9,
      102: 10,
    });
    expect((await mark(late)).upload).toEqual({ 101: 9, 102: 10 });
  });

  const ON_TIME = ["Submitted for grading", "1 October"];
  const OVERDUE = ["Submitted for grading - 2 days late", "16 October"];
  const ada = (content) => ({ "Ada One_101_assignsubmission_file/steps.zip": content });
  const zoe = { "Zoë Müller_102_assignsubmission_file/steps.zip": right };

  test("of new Moodle work needs a worksheet that has seen it", async () => {
    const { mark } = term({ scheme: LATE });
    const old = moodleRoster({ 101: ON_TIME });
    await mark(ada(wrong), { roster: old });
    const later = { ...ada(right), ...zoe };
    for (const given of [undefined, old, moodleRoster({ 101: ON_TIME, 2: ON_TIME })]) {
      const { upload, about } = await mark(later, { roster: given });
      expect(upload).toEqual({});
      for (const id of [101, 102]) expect(about(id).reason).toContain("Export the worksheet again");
    }
    const fresh = moodleRoster({ 101: OVERDUE, 102: OVERDUE });
    expect((await mark(later, { roster: fresh })).upload).toEqual({ 101: 9, 102: 9 });
    expect((await mark(ada(wrong), { roster: old })).upload).toEqual({ 101: 9, 102: 9 });
    const extended = ["Submitted for grading - Extension granted until: 20 October", OVERDUE[1]];
    const { upload } = await mark(later, { roster: moodleRoster({ 101: OVERDUE, 102: extended }) });
    expect(upload).toEqual({ 101: 9, 102: 10 });
  });

  test("is not read from an old worksheet in a language that is not understood", async () => {
    const { mark } = term({ scheme: LATE });
    const roster = moodleRoster({ 101: ["Ingestuurd", "-"], 102: ["Geen inzending", "-"] });
    await mark(ada(right), { roster });
    expect((await mark(zoe)).upload).toEqual({ 101: 10 });
  });

  test("of a damaged Moodle upload is not charged to the work before it", async () => {
    const { mark } = term({ scheme: LATE });
    await mark(ada(right), { roster: moodleRoster({ 101: ON_TIME }) });
    const roster = moodleRoster({ 101: OVERDUE });
    expect((await mark(ada(right), { roster })).about(101).reason).toContain(
      "Download the submissions again",
    );
    expect((await mark(ada("junk"), { roster })).upload).toEqual({ 101: 10 });
  });
});

describe("a results folder", () => {
  const blackboard = (lab) => ({ [`${lab}_ada_attempt_2026-10-13-08-00-00_steps.zip`]: right });
  const moodle = { "Ada One_101_assignsubmission_file/steps.zip": right };

  test.each([
    [
      "other steps",
      FIRST,
      { roster },
      FIRST,
      { scheme: schemeOf(["03-triage"]) },
      /steps: was 02-context/,
    ],
    ["no penalty", FIRST, { scheme: LATE }, FIRST, {}, /latePenalty: was 10%, and is now none/],
    ["another column", FIRST, { roster }, FIRST, { column: "Quiz" }, /column was "Lab 1 \(5551\)"/],
    [
      "the next export",
      FIRST,
      { roster },
      FIRST,
      { roster: canvasRoster({}, "Lab 1 (6000)") },
      /6000/,
    ],
    [
      "the next worksheet",
      moodle,
      { roster: moodleRoster() },
      moodle,
      { roster: moodleRoster({}, { idPrefix: "7" }) },
      /other ids/,
    ],
    ["the next download", blackboard("Lab 1"), {}, blackboard("Lab 2"), {}, /work for "Lab 2"/],
  ])("refuses %s, unless it is meant", async (_, first, options, next, change, message) => {
    const { mark, read } = term();
    await mark(first, options);
    const record = read(".workbook-class/record.json");
    const error = await mark(next, change).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message).toContain("--change-assignment");
    expect(read(".workbook-class/record.json")).toBe(record);
    await mark(next, { ...change, changeAssignment: true });
    expect((await mark(next, change)).changed).toEqual([]);
  });

  test("finds its column in a new export, even under a new name", async () => {
    const { mark } = term();
    await mark(FIRST, { roster });
    expect((await mark(FIRST, { roster: canvasRoster({}, "Billing (5551)") })).upload).toEqual({
      101: 5,
    });
  });

  test("is used by one run at a time", async () => {
    const { mark } = term();
    await mark(FIRST);
    const [first, second] = await Promise.allSettled([mark(FIRST), mark(FIRST)]);
    expect([first.status, second.reason.message]).toEqual([
      "fulfilled",
      expect.stringContaining("Another run"),
    ]);
  });
});

test("upload.csv has one assignment, leaves the excused alone, and says what it replaces", async () => {
  const { mark, read, override } = term();
  const download = { ...FIRST, "mullerzoe_102_9002_steps.zip": right };
  await mark(download, { roster });
  const { said } = await mark(download, { roster: canvasRoster({ 101: "7.00", 102: "EX" }) });
  expect(said).toContain("One, Ada: 7.00 becomes 5.");
  await mark(download, { roster });
  expect(read("upload.csv").split("\n")).toEqual([
    "Student,ID,Section,Lab 1 (5551)",
    "Points Possible,,,10",
    '"Two, Sam",2,A,',
    `"O'Brien, Pat",12,A,`,
    '"One, Ada",101,A,5',
    '"Müller, Zoë",102,A,EX',
  ]);
  override({ 102: { score: 9 } });
  await expect(mark(download)).rejects.toThrow("is excused");
});
