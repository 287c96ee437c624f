import type { VNode } from "preact";
import type { ClassRow, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { Diff } from "../design/diff.tsx";
import { Badge } from "../design/parts.tsx";
import { Section } from "./parts.tsx";

export function Questions({
  rows,
  messages,
}: {
  rows: ClassRow[];
  messages: SubmissionMessages[];
}): VNode {
  return (
    <Section
      id="questions"
      title="Questions to ask"
      lead="Show each learner their own change, and ask. The answers are not in their feedback."
    >
      <div class="card ruled">
        {messages.map(
          ({ questions, mark }, rowNumber) =>
            questions && (
              <details key={rowNumber} class="submission">
                <summary>
                  <bdi>{rows[rowNumber]?.name}</bdi>
                  <span class="quiet">{questions.length} questions</span>
                  <span>{mark}</span>
                </summary>
                <div class="stack">
                  {questions.map(({ about, isFixed, bug, change, ask, answer }) => (
                    <div key={about} class="stack">
                      <h3 class="row">
                        {about}{" "}
                        <Badge tone={isFixed ? "good" : "bad"}>
                          {isFixed ? "fixed" : "not fixed"}
                        </Badge>
                      </h3>
                      {change ? (
                        <Diff text={change} />
                      ) : (
                        <p class="quiet">They changed nothing in this step.</p>
                      )}
                      <p>
                        <b>Ask:</b>{" "}
                        {isFixed ? "Why does your change fix it?" : "Where did you look, and why?"}{" "}
                        {ask}
                      </p>
                      <p>
                        <b>The bug:</b> {bug}
                      </p>
                      <p>
                        <b>Answer:</b> {answer}
                      </p>
                    </div>
                  ))}
                </div>
              </details>
            ),
        )}
      </div>
    </Section>
  );
}
