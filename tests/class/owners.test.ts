import { describe, expect, test } from "vitest";
import { isSameName } from "../../grader/teach/class/names/same-name.ts";
import { withPlan } from "../../grader/teach/class/plan.ts";
import { classOf } from "./canned-class.ts";
import { canvasRoster, LATE, moodleRoster, term, zip } from "./courses.ts";

const [right, wrong] = await Promise.all(["right", "wrong"].map(zip));
const roster = canvasRoster();
const SUBMITTED = ["Submitted for grading", "1 October"];

test.each([
  ["mullerzoe", "Müller, Zoë", true],
  ["müllerzoë", "Zoë Müller", true],
  ["mllerzo", "Müller, Zoë", true],
  ["muellerzoe", "Müller, Zoë", true],
  ["obrienpat", "O'Brien, Pat", true],
  ["Ada King One", "Ada One", true],
  ["王伟", "王, 伟", true],
  ["team2", "王, 伟", false],
  ["Ada Two", "Ada One", false],
  ["teamone", "One, Ada", false],
])("%s as a file's name for %s: %s", (inFile, inRoster, isSame) => {
  expect(isSameName(inFile, inRoster)).toBe(isSame);
});

test("a Moodle team's mark goes to its members, and not to the participant with its number", async () => {
  const { mark, override } = term();
  const states = {
    101: [...SUBMITTED, "Team_Red"],
    102: [...SUBMITTED, "Team_Red"],
    12: [...SUBMITTED, "Blue"],
  };
  const download = {
    "Team Red_12_assignsubmission_file/steps.zip": right,
    "Blue_101_assignsubmission_file/steps.zip": wrong,
    "Default group_assignsubmission_file/steps.zip": await zip("right too"),
  };
  const { upload, graded } = await mark(download, {
    roster: moodleRoster(states, { teams: true }),
  });
  expect(upload).toEqual({ 101: 10, 102: 10, 12: 5, 2: 10 });
  expect(graded).toEqual(["right", "right too", "wrong"]);
  override({ team_red: { score: 8 } });
  expect((await mark({ "Blue.zip": right })).upload).toEqual({ 101: 8, 102: 8, 12: 10, 2: 10 });
});

test.each([
  ["Team Red_12_assignsubmission_file/steps.zip", "Team Red", moodleRoster()],
  ["team_2_102_90002_submission.zip", "Team 2", roster],
  ["team2_LATE_102_90002_submission.zip", "Team #2", roster],
  ["team_2_LATE_102_90002_2026_10.zip", "Team_2", roster],
  ["2_102_90002_submission.zip", "2", roster],
])("%s marks nobody until --groups names the members", async (name, team, roster) => {
  const { mark } = term();
  const blank = await mark({ [name]: right }, { roster });
  expect(blank.upload).toEqual({});
  expect(blank.about(101).status).toBe("unmatched");
  expect(blank.said).toContain("--groups");
  const groups = `name,canvas_user_id,user_id,group_name\nAda,101,12,${team}\nZoë,102,2,${team}\nSam,2,3,`;
  const { upload, rows } = await mark({ [name]: right }, { groups });
  expect([upload, rows.length]).toEqual([{ 101: 10, 102: 10 }, 4]);
  expect((await mark({ [name]: right })).upload).toEqual(upload);
});

test("two Moodle groups of one name mark nobody", async () => {
  const states = { 101: [...SUBMITTED, "Red"], 102: [...SUBMITTED, "Red"] };
  const download = {
    "Red_7_assignsubmission_file/a.zip": right,
    "Red_8_assignsubmission_file/a.zip": wrong,
  };
  expect(
    (await term().mark(download, { roster: moodleRoster(states, { teams: true }) })).upload,
  ).toEqual({});
});

test.each([
  ["id,group\n101,Red\n101,Blue", /both Red and Blue/],
  ["id,group\n999,Red", /puts nobody/],
  ["name,team\nAda,Red", /`id` and `group`/],
])("the groups file %j is refused", async (groups, message) => {
  await expect(term().mark({ "101.zip": right }, { roster, groups })).rejects.toThrow(message);
});

test("an id under another learner's name marks neither, and a changed name keeps its mark", async () => {
  const { mark } = term();
  const download = { "twosam_101_9001_steps.zip": right, "mullerzoe_102_9002_steps.zip": right };
  expect((await mark(download, { roster })).upload).toEqual({ 102: 10 });
  expect((await mark(download, { roster: roster.replace("Müller", "Weber") })).upload).toEqual({
    102: 10,
  });
});

test("a number that is one learner's id and another's student number is nobody's", async () => {
  const sheet = "Student,ID,SIS User ID,Lab (1)\nPoints Possible,,,10\nAda,101,102,\nZoe,102,555,";
  const { upload, said } = await term().mark({ "102.zip": right }, { roster: sheet });
  expect([upload, said]).toEqual([{}, expect.stringContaining("could mean Zoe or Ada")]);
});

test("an override by name is the enrolled learner's, though stray work has that name too", async () => {
  const { mark, override } = term();
  await mark({ "101.zip": wrong }, { roster: moodleRoster() });
  override({ "Ada One": { score: 8 } });
  expect((await mark({ "Ada One.zip": right })).upload).toEqual({ 101: 8 });
});

describe("what a learner writes changes nothing about the platform", () => {
  test("in a file's name on Canvas", async () => {
    const download = {
      "oneada_101_9001_Ada_7_assignsubmission_file_a.zip": right,
      "twosam_2_9002_a.zip": wrong,
    };
    expect((await term().mark(download, { roster })).upload).toEqual({ 101: 10, 2: 5 });
  });

  test("in a file's name on Blackboard", async () => {
    const named = (day, file) => `Lab 1_ada_attempt_2026-10-${day}-08-00-00_${file}`;
    const { rows } = await term({ scheme: LATE }).mark({
      [named(13, "a.zip")]: wrong,
      [named(16, named(13, "a.zip"))]: right,
    });
    expect(rows).toMatchObject([{ id: "ada", mark: { score: 9 } }]);
  });

  test("in Moodle's worksheet", async () => {
    const roster = moodleRoster({ 12: [SUBMITTED[0], "retries[0] | 3"] });
    expect((await term().mark({ "101.zip": right }, { roster })).upload).toEqual({ 101: 10 });
  });
});

test("an exam that was made from another Moodle worksheet finds each desk by its one name", async () => {
  const { dir, out, beside } = classOf({ "101.zip": right });
  const names = { 71: "Ada One", 72: "Sam Two", 73: "Sam Two", 12: "Zoë Müller" };
  const candidates = Object.entries(names).map(([id, name]) => ({ id, name }));
  const call = { path: dir, outDir: out, scheme: LATE, exam: { candidates } };
  const found = await withPlan(call, { roster: beside("r.csv", moodleRoster()) }, async (plan) =>
    ["101", "2", "102"].map((id) => plan.candidateOf(id)?.id),
  );
  expect(found).toEqual(["71", undefined, undefined]);
});

test("anonymous grading is named as the cause, until a download has the names", async () => {
  const { mark } = term();
  const hidden = { "anon_aB3dE_9001_steps.zip": right, "LATE_anon_12345_9002_steps.zip": wrong };
  const { upload, rows } = await mark(hidden, { roster });
  expect(upload).toEqual({});
  expect(rows.filter(({ reason }) => reason.includes("anonymously"))).toHaveLength(2);
  const named = await mark({
    "oneada_101_9001_steps.zip": right,
    "twosam_LATE_2_9002_steps.zip": wrong,
  });
  expect([named.upload, named.rows.length]).toEqual([{ 101: 10, 2: 5 }, 4]);
});

test.each([
  [["smith_20261234_001_lab.zip"]],
  [["smith_2026_1014_john.zip", "smith_2026_1014_jane.zip"]],
  [["smith_20261234_101_lab.zip", "ada.zip", "bob.zip"]],
])("%j are ordinary names", async (names) => {
  const { rows } = await term().mark(Object.fromEntries(names.map((name) => [name, right])));
  expect(rows.map(({ id }) => `${id}.zip`).sort()).toEqual(names.toSorted());
});

test("Brightspace's folders are attempts, in the order of their times", async () => {
  const { rows } = await term({ scheme: LATE }).mark({
    "50101-7700 - Learner One - Oct 2, 2026 926 PM/steps.zip": right,
    "50101-7700 - Learner One - Oct 2, 2026 1115 AM/steps.zip": wrong,
    "50101-7700 - Learner One - Sep 30, 2026 1205 AM/steps.zip": wrong,
    "50102-7700 - Mary-Jo Two - 15 October 2026 00_10 - steps.zip": right,
    "index.html": "",
  });
  expect(rows).toMatchObject([
    { name: "Learner One", id: "50101", mark: { score: 10 }, attempt: 3 },
    { name: "Mary-Jo Two", mark: { score: 9 } },
  ]);
});
