import type { VNode } from "preact";
import { stepById } from "../../../course/course.ts";
import type { HeldScene } from "../../../services/practice/state.ts";
import { hrefOf } from "../shell/route.ts";

export function Transcript({ stepId, transcript, trace }: HeldScene): VNode {
  return (
    <>
      <ol class="transcript">
        {transcript.map((line, index) => {
          const [, who, what = line] = /^([^:]+): (.*)$/s.exec(line) ?? [];
          return (
            <li key={index} data-tone={who === "Error" ? "bad" : undefined}>
              {who && <b>{who}</b>} {what}
            </li>
          );
        })}
      </ol>
      <div class="row">
        <a class="button" href={hrefOf(stepById(stepId), "trace", trace)}>
          Open the trace
        </a>
      </div>
    </>
  );
}
