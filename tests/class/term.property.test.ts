// Any sequence of downloads, emails, overrides and reruns, against a model of what was handed in.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { canvasRoster, LATE, moodleRoster, term, zip } from "./courses.ts";

// No mark depends on close matches, and they are most of a small run's time.
vi.mock("../../grader/teach/class/close-matches.ts", () => ({
  closeMatchesOf: async () => ({ matches: [], reference: new Map(), texts: [] }),
}));

const NAMES = { 101: ["oneada", "Ada One"], 102: ["mullerzoe", "Zoë Müller"] };
const SCORES = { right: 10, wrong: 5 };

const id = fc.constantFrom(101, 102);
const quality = fc.constantFrom("right", "wrong", "damaged");
const action = fc.oneof(
  { weight: 3, arbitrary: fc.record({ does: fc.constant("upload"), id, quality }) },
  { weight: 2, arbitrary: fc.record({ does: fc.constant("email"), id, quality }) },
  {
    weight: 3,
    arbitrary: fc.record({ does: fc.constant("rerun"), pick: fc.nat(), only: fc.option(id) }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      does: fc.constantFrom("attempt", "score", "waive", "clear"),
      id,
      pick: fc.nat(),
    }),
  },
  fc.record({ does: fc.constant("deadline") }),
);

/** What the platform gives for each learner's latest upload. */
const PLATFORMS = {
  Canvas: (latest) => ({
    download: Object.fromEntries(
      latest.map(({ id, isLate, serial, bytes }) => [
        `${NAMES[id][0]}_${isLate ? "LATE_" : ""}${id}_${9000 + serial}_steps.zip`,
        bytes,
      ]),
    ),
    roster: canvasRoster(),
  }),
  Moodle: (latest) => ({
    download: Object.fromEntries(
      latest.map(({ id, bytes }) => [
        `${NAMES[id][1]}_${id}_assignsubmission_file/steps.zip`,
        bytes,
      ]),
    ),
    roster: moodleRoster(
      Object.fromEntries(
        latest.map(({ id, isLate, serial }) => [
          id,
          [`Submitted${isLate ? " - 1 day late" : ""}`, `day ${serial}`],
        ]),
      ),
    ),
  }),
};

function expectedMarks(attempts, overrides) {
  const marks = Object.keys(NAMES).map((id) => {
    const own = attempts.filter((attempt) => attempt.id === Number(id));
    const { attempt, score, late } = overrides[id] ?? {};
    const counted = own[attempt - 1] ?? own.findLast(({ quality }) => quality !== "damaged");
    return [
      id,
      score ?? (counted && SCORES[counted.quality] * ((late ?? counted.isLate) ? 0.9 : 1)),
    ];
  });
  return Object.fromEntries(marks.filter(([, mark]) => mark !== undefined));
}

async function play(platform, actions) {
  const { mark, override, read } = term({ scheme: LATE });
  const [attempts, commands, overrides] = [[], [], {}];
  let [isPastDeadline, last] = [false, {}];
  for (const [serial, { does, id, quality, pick, only }] of actions.entries()) {
    const own = attempts.filter((attempt) => attempt.id === id);
    let command = commands[pick % commands.length];
    if (does === "upload" || does === "email") {
      const bytes =
        quality === "damaged" ? Buffer.from(`junk ${serial}`) : await zip(`${quality} ${serial}`);
      const isLate = does === "upload" ? isPastDeadline : own.some((attempt) => attempt.isLate);
      attempts.push({ does, id, quality, serial, bytes, isLate });
      const uploads = attempts.filter((attempt) => attempt.does === "upload");
      const now = PLATFORMS[platform]([
        ...new Map(uploads.map((each) => [each.id, each])).values(),
      ]);
      command =
        does === "upload" ? now : { download: { [`${id}.zip`]: bytes }, roster: now.roster };
      commands.push(command);
    }
    if (does === "deadline") isPastDeadline = true;
    if (does === "score") overrides[id] = { score: 1 + (pick % 10) };
    if (does === "waive") overrides[id] = { late: false };
    if (does === "clear") delete overrides[id];
    if (does === "attempt" && SCORES[own[pick % own.length]?.quality])
      overrides[id] = { attempt: 1 + (pick % own.length) };
    if (!command) continue;

    override(overrides);
    const before = does === "rerun" && [read("upload.csv"), read("gradebook.csv")];
    const { upload, changed = Object.keys(upload) } = await mark(command.download, {
      roster: command.roster,
      only: only ? [String(only)] : undefined,
    });
    expect(upload).toEqual(expectedMarks(attempts, overrides));
    expect(changed).toHaveLength(Object.keys(NAMES).filter((id) => upload[id] !== last[id]).length);
    if (before) expect([read("upload.csv"), read("gradebook.csv")]).toEqual(before);
    last = upload;
  }
}

test.each(Object.keys(PLATFORMS))(
  "on %s the upload is always right, and a rerun changes nothing",
  { timeout: 120_000 },
  (platform) =>
    fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 14 }), (actions) =>
        play(platform, actions),
      ),
      { seed: 19, numRuns: 15 },
    ),
);
