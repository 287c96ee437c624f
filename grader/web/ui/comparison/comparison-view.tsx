import type { VNode } from "preact";
import type { Comparison, SplitResult } from "../../../services/eval/comparison.ts";
import {
  conclusionOf,
  differenceOf,
  figuresOf,
  findingOf,
  notesOf,
  titleOf,
} from "../../../services/eval/comparison-words.ts";
import { Note } from "../design/parts.tsx";
import { ChangedCaseView } from "./changed-case.tsx";

const TONES = { better: "good", worse: "bad", noise: "fair" } as const;

export function ComparisonView({ comparison }: { comparison: Comparison }): VNode {
  const { versions, splits, changed } = comparison;
  const names = versions.map(({ name }) => name);
  return (
    <main class="sheet stack versions">
      <header>
        <p class="eyebrow">Agents Workbook · eval</p>
        <h1>{names.join(" → ")}</h1>
        <p class="quiet">{versions.map(({ name, model }) => `${name}: ${model}`).join(" · ")}</p>
      </header>
      <div class="columns">
        {splits.map((split) => (
          <Split key={titleOf(split)} split={split} names={names} />
        ))}
      </div>
      {changed.length > 0 && <h2>Cases that changed</h2>}
      {changed.map((change, index) => (
        <ChangedCaseView key={index} {...{ change, names, index }} />
      ))}
      {notesOf(comparison).map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </main>
  );
}

function Split({ split, names }: { split: SplitResult; names: string[] }): VNode {
  const tone = TONES[findingOf(split)];
  return (
    <section class="card stack">
      <h2>{titleOf(split)}</h2>
      <table>
        <thead>
          <tr>
            <td />
            {names.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {figuresOf(split).map(([name, before, after]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{before}</td>
              <td>{after}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div data-tone={tone}>
        <Interval {...split.difference} />
      </div>
      <p>{differenceOf(split)}</p>
      <Note tone={tone}>{conclusionOf(split)}</Note>
    </section>
  );
}

/** The sentence below it says the same. */
function Interval({ mean, low, high }: SplitResult["difference"]): VNode {
  const at = (change: number): string => `${50 + 50 * change}%`;
  return (
    <div class="interval" aria-hidden="true">
      <i style={{ left: at(low), right: at(-high) }} />
      <b style={{ left: at(mean) }} />
      <small>−100</small>
      <small>0</small>
      <small>+100</small>
    </div>
  );
}
