import { Fragment, type VNode } from "preact";
import type { FailureDetail } from "../../../protocol/report.ts";
import { type Tone, withCode } from "./parts.tsx";

type Line = [label: string, tone: Tone, text: string | undefined];

/** What a check expected, and what happened. */
export function Finding(detail: Pick<FailureDetail, "expected" | "happened" | "causes">): VNode {
  const lines: Line[] = [
    ["Expected", "good", detail.expected],
    ["Happened", "bad", detail.happened],
    ...detail.causes.map((cause): Line => ["Cause", "fair", cause]),
  ];
  return (
    <dl class="finding">
      {lines.map(
        ([label, tone, text]) =>
          text && (
            <Fragment key={label + text}>
              <dt data-tone={tone}>{label}</dt>
              <dd class="lines">{withCode(text)}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
