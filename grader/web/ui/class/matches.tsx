import type { VNode } from "preact";
import type { Passages } from "../../../teach/class/matches/matches.ts";
import type {
  ClassOverview,
  Code,
  PageMatch,
  SubmissionMessages,
} from "../../../teach/class/page-data.ts";
import { Empty } from "../design/parts.tsx";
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
  const pairs = new Map<string, PageMatch[]>();
  for (const match of matches) {
    const key = [match.rowNumber, match.otherRow].sort().join();
    pairs.set(key, [...(pairs.get(key) ?? []), match]);
  }
  const side = (rowNumber: number | undefined, passages: Passages): VNode => (
    <Side
      name={rowNumber === undefined ? "The reference" : (rows[rowNumber]?.name ?? "")}
      code={rowNumber === undefined ? reference : (messages[rowNumber]?.code ?? {})}
      passages={passages}
    />
  );
  const weight = (steps: PageMatch[]): number =>
    steps.reduce((sum, { percent }) => sum + percent, 0);
  const items = [...pairs]
    .sort(([, a], [, b]) => weight(b) - weight(a))
    .map(([key, steps]) => {
      const { rowNumber, otherRow } = steps[0] as PageMatch;
      return (
        <li key={key}>
          <h3>
            <NameLink rows={rows} rowNumber={rowNumber} /> and{" "}
            {otherRow === undefined ? (
              "the reference"
            ) : (
              <NameLink rows={rows} rowNumber={otherRow} />
            )}
          </h3>
          {steps.map(({ label, percent, more, passages: [own, theirs], ...match }) => (
            <LazyFold
              key={label}
              summary={`${label}: ${percent}%${more > 0 ? `, and ${more} more` : ""}`}
              draw={() => (
                <div class="sides">
                  {side(match.rowNumber, own)}
                  {side(match.otherRow, theirs)}
                </div>
              )}
            />
          ))}
        </li>
      );
    });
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
