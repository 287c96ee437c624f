import type { VNode } from "preact";
import type { Passages } from "../../../teach/class/matches/matches.ts";
import type { ClassOverview, Code, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { Empty } from "../design/parts.tsx";
import { circlesOf } from "./circles.ts";
import { LazyFold, Listing } from "./code.tsx";
import { NameLink, Section } from "./parts.tsx";

const LEAD =
  "Code that is alike once names, layout and all that was handed out are set aside. A match is a reason to look, and no proof. It changes no mark.";

interface MatchesProps {
  overview: ClassOverview;
  messages: SubmissionMessages[];
}

export function Matches({ overview, messages }: MatchesProps): VNode {
  const { rows, matches, reference } = overview;
  const side = (rowNumber: number | undefined, passages: Passages): VNode => (
    <Side
      name={rowNumber === undefined ? "The reference" : (rows[rowNumber]?.name ?? "")}
      code={rowNumber === undefined ? reference : (messages[rowNumber]?.code ?? {})}
      passages={passages}
    />
  );
  const nameOf = (rowNumber: number | undefined): string =>
    rows[rowNumber ?? -1]?.name ?? "the reference";
  const items = circlesOf(matches).map(({ members, pairs }) => (
    <li key={members.join()}>
      <h3>
        {members.map((rowNumber, index) => [
          index > 0 && (index < members.length - 1 ? " · " : " and "),
          rowNumber === undefined ? (
            "the reference"
          ) : (
            <NameLink key={rowNumber} rows={rows} rowNumber={rowNumber} />
          ),
          rows[rowNumber ?? -1]?.team && ` (${rows[rowNumber ?? -1]?.team})`,
        ])}
      </h3>
      {pairs.map(({ label, percent, rowNumber, otherRow, passages: [own, theirs] }) => (
        <LazyFold
          key={`${label} ${rowNumber}`}
          summary={`${label}: ${percent}%${members.length > 2 ? `, ${nameOf(rowNumber)} and ${nameOf(otherRow)}` : ""}`}
          draw={() => (
            <div class="sides">
              {side(rowNumber, own)}
              {side(otherRow, theirs)}
            </div>
          )}
        />
      ))}
    </li>
  ));
  return (
    <Section id="matches" title="Close matches" lead={LEAD}>
      {items.length > 0 ? (
        <ul class="card ruled matches">{items}</ul>
      ) : (
        <Empty title="No close match." />
      )}
    </Section>
  );
}

function Side({ name, code, passages }: { name: string; code: Code; passages: Passages }): VNode {
  return (
    <div class="stack">
      <h4>
        <bdi>{name}</bdi>
      </h4>
      {Object.keys(passages)
        .sort()
        .map((path) => (
          <Listing key={path} path={path} text={code[path] ?? ""} marked={passages[path]} />
        ))}
    </div>
  );
}
