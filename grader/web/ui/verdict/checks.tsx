import type { VNode } from "preact";
import { plural } from "../../../../fixtures/text.ts";
import type { Step } from "../../../course/course.ts";
import { type CheckReport, firstFailing, passedUnjudged } from "../../../protocol/report.ts";
import type { SessionState } from "../../protocol.ts";
import { Icon } from "../design/icon.tsx";
import { Badge, Button, withCode } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { Failure } from "./failure.tsx";

interface ChecksProps {
  step: Step;
  state: SessionState;
}

interface ListProps extends ChecksProps {
  checks: CheckReport[];
  /** The learner has not tried yet, so a check that fails is a task, and is not explained unasked. */
  isToDo: boolean;
}

/** The check to work on comes first, and open. The others follow in their order. */
export function Checks({ step, state, checks, isToDo }: ListProps): VNode | null {
  if (checks.length === 0) return null;
  const failing = isToDo ? undefined : firstFailing({ checks });
  const first = failing?.required ? failing : undefined;
  const sorted = checks.toSorted((a, b) => Number(b === first) - Number(a === first));
  return (
    <ul class="checks" aria-label="Checks">
      {sorted.map((check) => {
        const title = <Title check={check} isToDo={isToDo} hints={state.hints[check.id]} />;
        return (
          <li key={check.id} data-status={check.status}>
            {check.status === "passed" && !check.notes ? (
              <div class="title">{title}</div>
            ) : (
              <details open={check === first}>
                <summary class="title">{title}</summary>
                <Details step={step} state={state} check={check} />
              </details>
            )}
          </li>
        );
      })}
    </ul>
  );
}

interface TitleProps {
  check: CheckReport;
  isToDo: boolean;
  hints?: SessionState["hints"][string];
}

function Title({ check, isToDo, hints }: TitleProps): VNode {
  const { title, status, required, notes } = check;
  const isUnjudged = passedUnjudged(check);
  return (
    <>
      <StatusIcon check={check} isToDo={isToDo} />
      <span>{withCode(title)}</span>
      {!required && <Badge>stretch</Badge>}
      {status === "timeout" && !isToDo && <Badge tone="bad">timeout</Badge>}
      {isUnjudged && <Badge tone="fair">not fully checked</Badge>}
      {notes && !isUnjudged && <Badge>notes</Badge>}
      {hints && status !== "passed" && <Badge>{plural(hints.shown.length, "hint")}</Badge>}
    </>
  );
}

function StatusIcon({ check, isToDo }: Omit<TitleProps, "hints">): VNode {
  const { status, required } = check;
  if (passedUnjudged(check)) return <Icon name="passed" tone="fair" label="passed" />;
  if (status === "passed") return <Icon name="passed" tone="good" label="passed" />;
  if (isToDo || status === "todo") return <Icon name="open" tone="plain" label="to do" />;
  const isOpen = status === "skipped" || !required;
  return <Icon name={isOpen ? "open" : "failed"} tone={isOpen ? "plain" : "bad"} label={status} />;
}

function Details({ step, state, check }: ChecksProps & { check: CheckReport }): VNode {
  const hint = state.hints[check.id];
  const hasMore = !check.detail?.didNotLoad && (!hint || hint.shown.length < hint.of);
  const nextHint = async (): Promise<void> => {
    await ask("open", { step: step.id, stage: state.stage });
    await ask("hint", check.id);
  };
  const actions = (
    <Button icon="hint" disabled={!hasMore} onClick={() => attempt(nextHint)}>
      {hint ? "Next hint" : "Hint"}
    </Button>
  );
  return (
    <div class="stack">
      {check.status !== "passed" && (
        <Failure step={step} check={check} trace={state.traces[check.id]} actions={actions}>
          <div class="stack hints" aria-live="polite">
            {hint?.shown.map((text, index) => (
              <p key={text} class="note lines" data-tone="accent">
                <b>
                  Hint {index + 1} of {hint.of}
                </b>{" "}
                {withCode(text)}
              </p>
            ))}
          </div>
        </Failure>
      )}
      {check.notes && <p class="lines quiet">{withCode(check.notes.join("\n"))}</p>}
    </div>
  );
}
