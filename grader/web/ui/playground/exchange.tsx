import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import type { PlayMessage } from "../../../services/playground/state.ts";
import { Badge, Button, Fold, Note, Verbatim } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { attempt } from "../shell/messages.tsx";
import { StatusBadge } from "../trace/trace-view.tsx";
import { Failure } from "../verdict/failure.tsx";

interface ExchangeProps {
  step: Step;
  message: PlayMessage;
  onEdit?(): void;
  /** Given while the message's run waits for a decision. */
  onDecide?(decision: "approve" | "reject"): void;
}

/** The fake is done before this. A real model may take minutes. */
const QUIET_SECONDS = 3;

function Running(): VNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((before) => before + 1), 1_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <Busy>Running…</Busy>
      {seconds >= QUIET_SECONDS && <span class="quiet">{seconds} s</span>}
    </>
  );
}

/** One message or decision, what it set off, and what came of it. */
export function Exchange({ step, message, onEdit, onDecide }: ExchangeProps): VNode {
  const { text, status, events, reply, failure, warnings, output, cost, isPlayed } = message;
  return (
    <div class="stack exchange">
      <div class="said" data-decision={message.isDecision}>
        {onEdit && !message.isDecision && (
          <Button look="plain" icon="edit" title="Edit and send again" onClick={onEdit} />
        )}
        <p class="lines">{message.isDecision ? `You chose to ${text}` : text}</p>
      </div>
      {events.length > 0 && (
        <ol class="events">
          {events.map(({ kind, text, result, isAlarm }, index) => (
            <li key={index} data-kind={kind} data-tone={isAlarm ? "bad" : undefined}>
              <b>{kind}</b>
              <span class="lines">
                {text}
                {result && <small class="quiet">↳ {result}</small>}
              </span>
            </li>
          ))}
        </ol>
      )}
      {warnings.map((warning) => (
        <Note key={warning} tone="fair">
          {warning}
        </Note>
      ))}
      {(status === "running" || status === "waiting") && (
        <div class="row">
          {status === "running" ? (
            <Running />
          ) : (
            <Note tone="accent">The run waits for the model, and that is you.</Note>
          )}
          <Button onClick={() => attempt(() => ask("stopMessage", null))}>Stop</Button>
        </div>
      )}
      {status === "stopped" && <p class="quiet">Stopped.</p>}
      {reply && (
        <div class="card stack reply">
          <p class="row">
            <b>{reply.handledBy ?? "Desk"}</b>
            <StatusBadge status={reply.status} />
            {isPlayed && <Badge tone="accent">played by you</Badge>}
          </p>
          <p class="lines">{reply.reply}</p>
          {onDecide && (
            <p class="row">
              <Button look="primary" onClick={() => onDecide("approve")}>
                Approve
              </Button>
              <Button onClick={() => onDecide("reject")}>Reject</Button>
            </p>
          )}
          <small class="quiet">{cost}</small>
        </div>
      )}
      {failure && (
        <div class="card stack reply">
          <b>The customer got no reply</b>
          <Failure step={step} check={failure} />
        </div>
      )}
      {!failure && output.trim() && (
        <Fold title="Your code printed">
          <Verbatim>{output}</Verbatim>
        </Fold>
      )}
    </div>
  );
}
