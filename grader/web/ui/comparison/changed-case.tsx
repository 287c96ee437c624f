import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseResult, ChangedCase } from "../../../services/eval/comparison.ts";
import { describeExpected } from "../../../services/eval/suite.ts";
import { toolUsesOf } from "../../../services/eval/transcript.ts";
import { costOf } from "../../../services/trace/labels.ts";
import { turnsOf } from "../../../services/trace/turns.ts";
import { Badge, Note, Verbatim } from "../design/parts.tsx";
import { Waterfall } from "../trace/waterfall.tsx";

/** A waterfall's element ids come from its turn's number, so each run gets a range of its own. */
const TURNS_PER_RUN = 100;

interface ChangeProps {
  change: ChangedCase;
  names: string[];
  index: number;
}

export function ChangedCaseView({ change, names, index }: ChangeProps): VNode {
  const { evalCase, isBetter, results } = change;
  return (
    <article class="card stack">
      <div class="row">
        <Badge tone={isBetter ? "good" : "bad"}>{isBetter ? "better" : "worse"}</Badge>
        <h3 class="lines">{evalCase.text}</h3>
        {evalCase.heldOut && <Badge tone="accent">held out</Badge>}
        <span class="quiet push">
          Expected: <code>{describeExpected(evalCase.expected)}</code>
        </span>
      </div>
      <div class="columns">
        {results.map((result, side) => (
          <Run key={side} {...result} name={names[side]} place={2 * index + side} />
        ))}
      </div>
    </article>
  );
}

function Run(props: CaseResult & { name?: string; place: number }): VNode {
  const { name, place, passes, runs, sample } = props;
  const { activity, reply, miss } = sample;
  const [isOpen, setOpen] = useState(false);
  const uses = toolUsesOf(activity);
  return (
    <section class="stack">
      <h4>
        {name}{" "}
        <span class="quiet">
          passed {passes} of {runs}. This run {miss === undefined ? "passed" : "failed"}.
        </span>
      </h4>
      {uses.length === 0 && <p class="quiet">No tool was called.</p>}
      {uses.map(({ tool, args, output }, at) => (
        <Verbatim key={at}>
          <b>{tool}</b> {JSON.stringify(args)}
          {output && `\n→ ${output}`}
        </Verbatim>
      ))}
      {reply !== undefined && <p class="lines">{reply.trim() || "(An empty reply.)"}</p>}
      {miss && <Note tone="bad">{miss}</Note>}
      <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>Trace: {costOf(activity.calls)}</summary>
        <div class="trace">
          {isOpen &&
            turnsOf(activity).map((turn) => (
              <div key={turn.number} class="card">
                <Waterfall turn={{ ...turn, number: place * TURNS_PER_RUN + turn.number }} />
              </div>
            ))}
        </div>
      </details>
    </section>
  );
}
