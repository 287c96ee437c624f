// Joins the record of attempts and the roster into one list of people.
import { UsageError } from "../../errors.ts";
import { listed } from "../submission/refusal.ts";
import { type Attempt, byArrival } from "./attempts/attempt.ts";
import type { Sender } from "./download/hand-in.ts";
import { byName, folded, groupBy, uniqueNames } from "./names/names.ts";
import { type Owners, ownerFinder } from "./owners.ts";
import type { Export } from "./roster/exports.ts";
import type { Person } from "./roster/layouts.ts";
import type { Roster } from "./roster/roster.ts";
import { type Membership, Teams } from "./roster/teams.ts";

export interface Learner {
  /** Names the row and the reports, and is no other learner's. */
  name: string;
  id: string;
  /** In the roster. */
  person?: Person;
  /** Their own and their team's, in the order of arrival. */
  attempts: Attempt[];
  team?: string;
  /** Which of the attempts are the team's. */
  ofTeam: Set<Attempt>;
  /** For the instructor: why work is, or may be, in the wrong row. */
  notes: Set<string>;
}

export interface Sources {
  attempts: Attempt[];
  roster?: Roster;
  exports: Export[];
  memberships: Membership[];
}

export function gatherLearners({
  attempts: all,
  roster,
  exports,
  memberships,
}: Sources): Learner[] {
  const attempts = withoutUnmasked(all).sort(byArrival);
  const ownersOf =
    roster && ownerFinder(attempts, { roster, exports, teams: new Teams(memberships, roster) });
  const strangerKey = strangerKeys(attempts, Boolean(roster));
  const learners = new Map<Person | string, Learner>();
  const learnerAt = (key: Person | string, { id, name }: Person | Sender): Learner => {
    const person = typeof key === "string" ? undefined : key;
    const learner = learners.get(key) ?? {
      id,
      name,
      person,
      attempts: [],
      ofTeam: new Set(),
      notes: new Set(),
    };
    learners.set(key, learner);
    return learner;
  };
  for (const person of roster?.people ?? []) learnerAt(person, person);

  const hidden: string[] = [];
  const disputes: [Person, Attempt][] = [];
  for (const attempt of attempts) {
    const { sender } = attempt;
    const { people, team, why, isHidden, disputed }: Owners = ownersOf?.(sender) ?? { people: [] };
    for (const person of people) {
      const learner = learnerAt(person, person);
      learner.attempts.push(attempt);
      learner.team = team ?? learner.team;
      if (team) learner.ofTeam.add(attempt);
    }
    if (people.length > 0) continue;
    const stranger = learnerAt(strangerKey(sender), sender);
    stranger.attempts.push(attempt);
    stranger.notes.clear();
    if (why) stranger.notes.add(`${sender.source} ${why}. It is not in upload.csv.`);
    if (isHidden) hidden.push(sender.source);
    if (disputed) disputes.push([disputed, attempt]);
  }

  for (const [person, { sender, seen }] of disputes) {
    const { attempts, notes } = learnerAt(person, person);
    const isSettled =
      attempts.length === 0 ? hidden.length > 0 : attempts.some((own) => own.seen > seen);
    if (!isSettled) notes.add(`${sender.source} has their id, and was not taken for theirs.`);
  }
  for (const { person, attempts, notes } of learners.values()) {
    if (attempts.length > 0) continue;
    if (hidden.length > 0)
      notes.add(`Their work may be among that which has no known owner: ${listed(hidden)}.`);
    else if (person?.submission?.modified)
      notes.add("The worksheet shows a submission, and no download had it under their name.");
  }
  return withUniqueNames([...learners.values()]);
}

/** Finds the one learner whose id, else whose name, is given, or else the members of that team. */
export function learnerFinder(learners: Learner[]): (given: string) => Learner[] {
  const [byId, byOwnName, byTeam] = (["id", "name", "team"] as const).map((field) =>
    groupBy(learners, (learner) => folded(learner[field] ?? "")),
  );
  const byRosterName = groupBy(learners, ({ person }) => person && folded(person.name));
  return (given) => {
    const key = folded(given);
    // Work that matches nobody may have a learner's id or name. Its row never reaches upload.csv.
    const enrolled = byId?.get(key)?.filter(({ person }) => person);
    const [match] = [enrolled, byRosterName.get(key), byId?.get(key), byOwnName?.get(key)].filter(
      (found) => found?.length === 1,
    );
    const found = match ?? (key ? byTeam?.get(key) : undefined);
    if (found) return found;
    const alike = learners.filter(({ name }) => folded(name).includes(key));
    const hint =
      alike.length > 0
        ? `Did you mean ${listed(alike.map(({ name }) => `"${name}"`))}?`
        : "Copy one from gradebook.csv.";
    throw new UsageError(`No learner has the id or the name "${given}". ${hint}`);
  };
}

/** An anonymous file has the same attachment's id as the named one that a later download has. */
function withoutUnmasked(attempts: Attempt[]): Attempt[] {
  const named = attempts.filter(
    ({ sender }) => sender.platform === "canvas" && !sender.isAnonymous,
  );
  const uploads = new Set(named.map(({ sender }) => sender.attempt));
  return attempts.filter(({ sender }) => !sender.isAnonymous || !uploads.has(sender.attempt));
}

/** Without a roster to confirm it, a number in a file's name is not enough to tell people apart. */
function strangerKeys(attempts: Attempt[], hasRoster: boolean): (sender: Sender) => string {
  const keyOf = ({ platform, id, name }: Sender): string =>
    `${platform} ${folded(id)} ${platform === "blackboard" || platform === "brightspace" ? "" : folded(name)}`;
  const onPlatform = attempts.map(({ sender }) => sender).filter(({ platform }) => platform);
  const byId = groupBy(onPlatform, ({ id }) => folded(id));
  return (sender) => {
    const owners = sender.platform || hasRoster ? [] : (byId.get(folded(sender.id)) ?? []);
    const [key, rival] = new Set(owners.map(keyOf));
    return key && !rival ? key : keyOf(sender);
  };
}

/** Namesakes get their ids, which do not change as the class does. */
function withUniqueNames(learners: Learner[]): Learner[] {
  const namesakes = groupBy(learners, ({ name }) => folded(name));
  const sorted = learners.toSorted((a, b) => byName(a.name, b.name) || byName(a.id, b.id));
  const names = uniqueNames(
    sorted.map(({ name, id }) =>
      namesakes.get(folded(name))?.length === 1 || name === id ? name : `${name} (${id})`,
    ),
  );
  return sorted.map((learner, index) => ({ ...learner, name: names[index] ?? learner.name }));
}
