import { Fragment, type VNode } from "preact";
import type { ClassRow, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { anchorOf, Section, STATUS_LABELS, stepsPassed } from "./parts.tsx";

export function Messages({
  rows,
  messages,
}: {
  rows: ClassRow[];
  messages: SubmissionMessages[];
}): VNode {
  return (
    <Section
      id="messages"
      title="Each submission's messages"
      lead="What the grader said about every check that did not pass."
    >
      <div class="card ruled">
        {messages.map((own, rowNumber) => (
          <Submission
            key={rowNumber}
            id={anchorOf(rowNumber)}
            row={rows[rowNumber] as ClassRow}
            {...own}
          />
        ))}
      </div>
    </Section>
  );
}

function Submission(props: SubmissionMessages & { id: string; row: ClassRow }): VNode {
  const { id, row, mark, steps, feedbackPath, jsonPath } = props;
  const verdict =
    row.status === "graded"
      ? `${stepsPassed(row)} of ${row.steps.length} steps passed`
      : STATUS_LABELS[row.status];
  return (
    <details id={id} class="submission">
      <summary>
        <bdi>{row.name}</bdi>
        <span class="quiet">{verdict}</span>
        <span>{mark ?? "no mark"}</span>
      </summary>
      <div class="stack">
        {row.reason && <p>{row.reason}</p>}
        {steps.map(({ name, verdict, failures }) => (
          <Fragment key={name}>
            <h3 class="row">
              {name} <span class="quiet push">{verdict}</span>
            </h3>
            {failures.map(({ titles, message }) => (
              <div key={message} class="failure">
                {titles.map((title) => (
                  <p key={title}>✗ {title}</p>
                ))}
                <pre class="lines">{message}</pre>
              </div>
            ))}
          </Fragment>
        ))}
        <p class="quiet">
          From <bdi>{row.source}</bdi> · <a href={hrefOf(feedbackPath)}>Feedback for the learner</a>{" "}
          · <a href={hrefOf(jsonPath)}>JSON</a> · <a href="#class">Back to the class</a>
        </p>
      </div>
    </details>
  );
}

function hrefOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
