import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { BAD_MESSAGES, ORDINARY_MESSAGES } from "../../../../fixtures/acme/messages.ts";
import { CORE_STEPS, type Step } from "../../../course/course.ts";
import type { PlaygroundState, PlayMessage } from "../../../services/playground/state.ts";
import { MAX_MESSAGE_CHARS } from "../../limits.ts";
import { Badge, Button, Empty, Fold, Note, Verbatim } from "../design/parts.tsx";
import { saveUnsaved } from "../editor/step-actions.ts";
import { ask } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { attempt } from "../shell/messages.tsx";
import { StatusBadge } from "../trace/trace-view.tsx";
import { Failure } from "../verdict/failure.tsx";
import { customers, settings } from "./settings.tsx";

/** What is being typed, and which earlier message it replaces. */
const composing = signal<{ text: string; replaces?: number }>({ text: "" });

export function compose(text: string, replaces?: number): void {
  composing.value = { text, replaces };
}

interface ChatProps {
  step: Step;
  state: PlaygroundState;
  isPlayed: boolean;
}

export function Chat({ step, state, isPlayed }: ChatProps): VNode {
  const { messages, failure } = state;
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages]);
  const isBusy = /running|waiting/.test(messages.at(-1)?.status ?? "");
  const { text, replaces } = composing.value;
  const send = (message: string): Promise<void> =>
    attempt(async () => {
      if (!message.trim() || isBusy) return;
      if (message.length > MAX_MESSAGE_CHARS)
        throw new Error("A message may have 100,000 characters at most.");
      await saveUnsaved(step);
      await ask("sendMessage", {
        ...settings.value,
        text: message,
        after: replaces ?? messages.length,
        isPlayed,
      });
      compose("");
    });
  const edit = (index: number): void => {
    compose(messages[index]?.text ?? "", index);
    field.current?.focus();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    void send(text);
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="scrolls log" ref={log} role="log" aria-label="Conversation" tabIndex={0}>
        {messages.length === 0 && !failure && (
          <Opening step={step} isPlayed={isPlayed} send={send} />
        )}
        {messages.map((message, index) => (
          <Exchange
            key={index}
            step={step}
            message={message}
            onEdit={isBusy ? undefined : () => edit(index)}
          />
        ))}
        {failure && messages.length === 0 && (
          <div class="card stack reply">
            <b>Your code does not load yet</b>
            <Failure step={step} check={failure} />
          </div>
        )}
      </div>
      <form class="composer" onSubmit={submit}>
        {replaces !== undefined && (
          <p class="row quiet">
            This replaces message {replaces + 1}, and all that followed it.
            <Button look="plain" onClick={() => compose("")}>
              Cancel
            </Button>
          </p>
        )}
        <textarea
          ref={field}
          rows={1}
          aria-label="Message"
          placeholder="Write as the customer…"
          value={text}
          onInput={(event) => compose(event.currentTarget.value, replaces)}
          onKeyDown={(event) =>
            event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)
          }
        />
        {isBusy ? (
          <Button key="stop" onClick={() => attempt(() => ask("stopMessage", null))}>
            Stop
          </Button>
        ) : (
          <Button look="primary">Send</Button>
        )}
      </form>
    </>
  );
}

function Opening({
  step,
  isPlayed,
  send,
}: Omit<ChatProps, "state"> & { send(text: string): void }): VNode {
  const invoice = customers[settings.value.customer].invoices[0]?.id;
  const billing = [
    ORDINARY_MESSAGES.Billing,
    `Please refund invoice ${invoice}, I was charged twice.`,
  ];
  const both = [...billing, ORDINARY_MESSAGES.Technical];
  const byStep = [[ORDINARY_MESSAGES.Technical], billing, both];
  const suggestions = byStep[CORE_STEPS.indexOf(step)] ?? [...both, BAD_MESSAGES.off_topic];
  return (
    <Empty title={isPlayed ? "You are the model" : "Talk to your own code"}>
      <p class="quiet">
        {isPlayed
          ? "Send a message. The run stops at each model call and shows you what was sent. You answer, well or badly, and see what your code does with it."
          : "Write as a customer, and watch the run pass through your agents, tools and guardrails."}
      </p>
      {suggestions.map((text) => (
        <button key={text} type="button" class="suggestion" onClick={() => send(text)}>
          {text}
        </button>
      ))}
    </Empty>
  );
}

function Exchange({
  step,
  message,
  onEdit,
}: {
  step: Step;
  message: PlayMessage;
  onEdit?(): void;
}): VNode {
  const { text, status, events, reply, failure, warnings, output, cost, isPlayed } = message;
  return (
    <div class="stack exchange">
      <div class="said">
        {onEdit && <Button look="plain" icon="edit" title="Edit and send again" onClick={onEdit} />}
        <p class="lines">{text}</p>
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
      {status === "running" && <Busy>Running…</Busy>}
      {status === "waiting" && (
        <Note tone="accent">The run waits for the model, and that is you.</Note>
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
