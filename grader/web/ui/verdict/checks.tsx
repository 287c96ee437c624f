import type { VNode } from "preact";
import type { Step } from "../../../course/course.ts";
import { type CheckReport, firstFailing, type StepReport } from "../../../protocol/report.ts";
import type { SessionState } from "../../protocol.ts";
import { Icon } from "../design/icon.tsx";
import { Badge, Button } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { Failure } from "./failure.tsx";

interface ChecksProps {
  step: Step;
  state: SessionState;
}

/** The check to work on comes first, and open. The others follow in their order. */
export function Checks({ step, state, report }: ChecksProps & { report: StepReport }): VNode {
  const first = report.status === "failed" ? firstFailing(report) : undefined;
  const checks = report.checks.toSorted((a, b) => Number(b === first) - Number(a === first));
  return (
    <ul class="checks" aria-label="Checks">
      {checks.map((check) => (
        <li key={check.id} data-status={check.status}>
          {check.status === "passed" && !check.notes ? (
            <div class="title">
              <Title {...check} />
            </div>
          ) : (
            <details open={check === first}>
              <summary class="title">
                <Title {...check} />
              </summary>
              <Details step={step} state={state} check={check} />
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

function Title({ title, status, required, notes }: CheckReport): VNode {
  const isOpen = status === "todo" || status === "skipped" || !required;
  return (
    <>
      {status === "passed" ? (
        <Icon name="passed" tone="good" label="passed" />
      ) : (
        <Icon name={isOpen ? "open" : "failed"} tone={isOpen ? "plain" : "bad"} label={status} />
      )}
      <span>{title}</span>
      {!required && <Badge>stretch</Badge>}
      {status === "timeout" && <Badge tone="bad">timeout</Badge>}
      {notes && <Badge>notes</Badge>}
    </>
  );
}

function Details({ step, state, check }: ChecksProps & { check: CheckReport }): VNode {
  const hint = state.hint?.checkId === check.id ? state.hint : undefined;
  const hasMore = !check.detail?.didNotLoad && (!hint || hint.shown.length < hint.of);
  const nextHint = async (): Promise<void> => {
    await ask("open", { step: step.id });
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
                {text}
              </p>
            ))}
          </div>
        </Failure>
      )}
      {check.notes && <p class="lines quiet">{check.notes.join("\n")}</p>}
    </div>
  );
}
