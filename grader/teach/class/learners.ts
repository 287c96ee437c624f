// Joins the download, the results of earlier runs and the roster into one list of people.
import { UsageError } from "../../errors.ts";
import { listed } from "../submission/refusal.ts";
import type { HandIn, Sender } from "./download/hand-in.ts";
import { byName, folded, uniqueNames } from "./names.ts";
import type { Kept } from "./results/kept.ts";
import type { Person } from "./roster/layouts.ts";
import type { Roster } from "./roster/roster.ts";

export interface Learner {
  /** Names the row and the reports, and is no other learner's. */
  name: string;
  id: string;
  /** In the roster. */
  person?: Person;
  /** Of the attempt that counts. Undefined when nothing has been handed in. */
  sender?: Sender;
  /** That attempt, if it is in this download. */
  handIn?: HandIn;
  /** What earlier runs kept, the latest attempt first. */
  kept: Kept[];
}

export interface Sources {
  handIns: HandIn[];
  kept: Kept[];
  roster?: Roster;
  /** The download is all that counts, whatever earlier runs had. */
  prune?: boolean;
}

export function gatherLearners({ handIns, kept, roster, prune }: Sources): Learner[] {
  const groups = new Map<string, { person?: Person; handIns: HandIn[]; kept: Kept[] }>();
  const groupOf = (key: string, person?: Person): NonNullable<ReturnType<typeof groups.get>> => {
    const group = groups.get(key) ?? { person, handIns: [], kept: [] };
    groups.set(key, group);
    return group;
  };
  for (const person of roster?.people ?? []) groupOf(`roster ${person.id}`, person);
  for (const handIn of handIns) groupOf(keyOf(handIn.sender, roster)).handIns.push(handIn);
  for (const each of kept) groupOf(keyOf(each.sender, roster)).kept.push(each);

  const learners = [...groups.values()].flatMap(({ person, handIns, kept }): Learner[] => {
    const [earlier] = kept.sort(
      (a, b) => Number(isLater(b.sender, a.sender)) - Number(isLater(a.sender, b.sender)),
    );
    const offered = merged(handIns);
    const isOutdated = !prune && offered && earlier && isLater(earlier.sender, offered.sender);
    const handIn = isOutdated ? undefined : offered;
    const sender = handIn?.sender ?? (prune ? undefined : earlier?.sender);
    const who = person ?? sender;
    return who
      ? [{ name: who.name, id: who.id, person, sender, handIn, kept: sender ? kept : [] }]
      : [];
  });
  return withUniqueNames(learners);
}

/** The one learner whose id, else whose name, this is. */
export function findLearner(learners: Learner[], given: string): Learner {
  for (const field of ["id", "name"] as const) {
    const [learner, rival] = learners.filter((each) => folded(each[field]) === folded(given));
    if (learner && !rival) return learner;
  }
  const alike = learners.filter(({ name }) => folded(name).includes(folded(given)));
  const hint =
    alike.length > 0
      ? `Did you mean ${listed(alike.map(({ name }) => `"${name}"`))}?`
      : "Copy one from gradebook.csv.";
  throw new UsageError(`No learner has the id or the name "${given}". ${hint}`);
}

/** Without a roster to confirm it, a number in a file's name is not enough to tell people apart. */
function keyOf({ platform, id, name }: Sender, roster: Roster | undefined): string {
  const person = (platform ?? roster?.platform) === roster?.platform ? roster?.find(id) : undefined;
  if (person) return `roster ${person.id}`;
  return `${platform} ${folded(id)} ${platform === "moodle" || platform === "blackboard" ? "" : folded(name)}`;
}

function isLater(one: Sender, another: Sender): boolean {
  return one.platform === another.platform && (one.attempt ?? "") > (another.attempt ?? "");
}

/** Such as a file that came by email, and was put beside the platform's. They are marked if they agree. */
function merged(handIns: HandIn[]): HandIn | undefined {
  const [first, second] = handIns;
  if (!first || !second) return first;
  const lists = async (): ReturnType<HandIn["list"]> => {
    const each = handIns.map(async ({ sender, list }) =>
      (await list()).map((entry) => ({
        ...entry,
        upload: undefined,
        path: `${sender.source}/${entry.path}`,
      })),
    );
    return (await Promise.all(each)).flat();
  };
  const source = handIns.map(({ sender }) => sender.source).join(", ");
  return { sender: { ...first.sender, source, note: undefined }, list: lists };
}

/** Namesakes get their ids, which do not change as the class does. */
function withUniqueNames(learners: Learner[]): Learner[] {
  const counts = new Map<string, number>();
  for (const { name } of learners) counts.set(folded(name), (counts.get(folded(name)) ?? 0) + 1);
  const sorted = learners.toSorted((a, b) => byName(a.name, b.name) || byName(a.id, b.id));
  const names = uniqueNames(
    sorted.map(({ name, id }) =>
      counts.get(folded(name)) === 1 || name === id ? name : `${name} (${id})`,
    ),
  );
  return sorted.map((learner, index) => ({ ...learner, name: names[index] ?? learner.name }));
}
