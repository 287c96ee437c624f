// Whose an attempt is. An id is never trusted against a name that contradicts it.
import type { Attempt } from "./attempts/attempt.ts";
import type { Sender } from "./download/hand-in.ts";
import { folded, groupBy } from "./names/names.ts";
import { isSameName, squeezed } from "./names/same-name.ts";
import type { Export } from "./roster/exports.ts";
import type { Person } from "./roster/layouts.ts";
import type { Roster } from "./roster/roster.ts";
import type { Team, Teams } from "./roster/teams.ts";

export interface Owners {
  people: Person[];
  team?: string;
  /** Why it is nobody's. It completes a sentence that starts with the source. */
  why?: string;
  /** It is somebody's in the roster, who cannot be told. */
  isHidden?: boolean;
  /** The person whose id it has, under another name. */
  disputed?: Person;
}

const NAME_THE_TEAM = {
  canvas:
    "If it is a team's, export the group set from Canvas's People page, and pass it with --groups.",
  other:
    "If it is a team's, list the members in a CSV file with the columns id and group, and pass it with --groups.",
};

export function ownerFinder(
  attempts: Attempt[],
  { roster, exports, teams }: { roster: Roster; exports: Export[]; teams: Teams },
): (sender: Sender) => Owners {
  const otherIds = roster.people.flatMap((person) =>
    (person.otherIds ?? []).map((id) => ({ id, person })),
  );
  const byOtherId = groupBy(otherIds, ({ id }) => folded(id));
  const moodle = attempts
    .map(({ sender }) => sender)
    .filter(({ platform }) => platform === "moodle");
  const moodleByName = groupBy(moodle, ({ name }) => squeezed(name));

  /** Earlier exports count too, since people change their names. */
  const agrees = ({ id, name }: Sender): boolean =>
    name === id ||
    exports.some((each) => {
      const { name: listed, alias } = each.roster.find(id) ?? {};
      return [listed, alias].some((known) => known && isSameName(name, known));
    });

  /** Canvas gives a member's id with the team's name, and Moodle the group's own. */
  const teamsOf = ({ platform, id, name }: Sender): Team[] =>
    teams
      .named(platform === "blackboard" ? id : name)
      .filter(({ ids }) => platform !== "canvas" || ids.includes(folded(id)));

  const ofTeam = (sender: Sender, [team, rival]: [Team, ...Team[]]): Owners => {
    const namesakes = (sender.platform && moodleByName.get(squeezed(sender.name))) || [];
    const isShared = namesakes.some(({ id, name }) => name === sender.name && id !== sender.id);
    if (rival || isShared)
      return {
        people: [],
        isHidden: true,
        why: "could be the work of several teams with much the same name",
      };
    return { people: team.ids.flatMap((id) => roster.find(id) ?? []), team: team.name };
  };

  return (sender) => {
    const { platform, id, name } = sender;
    if (sender.isAnonymous) {
      const why =
        "is from an assignment that Canvas grades anonymously, which hides whose it is. Turn that off or post the grades, and download the submissions again";
      return { people: [], isHidden: true, why };
    }
    const isFromHere = (platform ?? roster.platform) === roster.platform;
    const person = isFromHere ? roster.find(id) : undefined;
    const [team, ...rivals] = isFromHere ? teamsOf(sender) : [];
    if (!platform && person) {
      const other =
        team?.name ??
        byOtherId.get(folded(id))?.find((each) => each.person !== person)?.person.name;
      return other
        ? {
            people: [],
            disputed: person,
            why: `could mean ${person.name} or ${other}. Name it as the platform would`,
          }
        : { people: [person] };
    }
    if (team && !(platform === "blackboard" && person)) return ofTeam(sender, [team, ...rivals]);
    if (person && agrees(sender)) return { people: [person] };
    const ifTeam = platform ? ` ${NAME_THE_TEAM[platform === "canvas" ? "canvas" : "other"]}` : "";
    if (!person)
      return {
        people: [],
        why: `matches nobody in the roster.${ifTeam} If it is one learner's, name a copy after their id`,
      };
    const why = `has the id of ${person.name}, but the name "${name}".${ifTeam} If it is that learner's, name a copy ${person.id}.zip`;
    return { people: [], isHidden: true, disputed: person, why };
  };
}
