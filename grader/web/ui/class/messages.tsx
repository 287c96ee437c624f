import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { ClassRow, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { Badge } from "../design/parts.tsx";
import { CodeAt } from "./code.tsx";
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
      lead="What the grader said about every check that did not pass, and the code that it points to."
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
  const { id, row, mark, remarks, steps, code, feedbackPath, jsonPath } = props;
  const [isOpen, setOpen] = useState(false);
  const verdict =
    row.status === "graded"
      ? `${stepsPassed(row)} of ${row.steps.length} steps passed`
      : STATUS_LABELS[row.status];
  return (
    <details
      id={id}
      class="submission"
      onToggle={(event) =>
        event.target === event.currentTarget && setOpen(event.currentTarget.open)
      }
    >
      <summary>
        <bdi>{row.name}</bdi>
        <span class="quiet">{verdict}</span>
        <span>{mark ?? "no mark"}</span>
      </summary>
      <div class="stack">
        {row.reason && <p>{row.reason}</p>}
        {remarks.length > 0 && <p>{remarks.join(" ")}</p>}
        {row.comment && <p class="lines">Your comment: {row.comment}</p>}
        {row.attempts.length > 1 && <Attempts {...row} />}
        {steps.map(({ name, verdict, basis, failures }) => (
          <Fragment key={name}>
            <h3 class="row">
              {name} <span class="quiet push">{verdict}</span>
            </h3>
            {basis.length > 0 && <p class="quiet">{basis.join(" ")}</p>}
            {failures.map(({ titles, message, at }) => (
              <div key={message} class="failure">
                {titles.map((title) => (
                  <p key={title}>✗ {title}</p>
                ))}
                <pre class="lines">{message}</pre>
                {isOpen && at && code[at.path] !== undefined && (
                  <CodeAt {...at} text={code[at.path] ?? ""} />
                )}
              </div>
            ))}
          </Fragment>
        ))}
        <p class="quiet">
          {row.source && (
            <>
              From <bdi>{row.source}</bdi> ·{" "}
            </>
          )}
          <a href={hrefOf(feedbackPath)}>Feedback for the learner</a> ·{" "}
          <a href={hrefOf(jsonPath)}>JSON</a> · <a href="#class">Back to the class</a>
        </p>
      </div>
    </details>
  );
}

function Attempts({ attempts, attempt }: ClassRow): VNode {
  return (
    <ol class="attempts" aria-label="Attempts">
      {attempts.map(({ source, seenOn, problem }, index) => (
        <li key={index}>
          <bdi>{source}</bdi> {index + 1 === attempt && <Badge tone="good">counts</Badge>}{" "}
          <span class="quiet">
            {seenOn && `First read on ${seenOn}.`} {problem}
          </span>
        </li>
      ))}
    </ol>
  );
}

function hrefOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
