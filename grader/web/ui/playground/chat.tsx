import { signal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import { isAboutAcme } from "../../../services/conversation/settings.ts";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import { MAX_MESSAGE_CHARS } from "../../limits.ts";
import { Button, Empty } from "../design/parts.tsx";
import { saveUnsaved } from "../editor/step-actions.ts";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { recall, remember } from "../shell/preferences.ts";
import { setup } from "../shell/setup.ts";
import { Failure } from "../verdict/failure.tsx";
import { Exchange } from "./exchange.tsx";
import { customers } from "./settings.tsx";

/** By step: the new message that is being typed. The browser keeps it over a reload. */
const typed = signal<Record<string, string>>({});
/** By step: an earlier message that is being edited. It takes the field until it is sent or cancelled. */
const edits = signal<Record<string, { text: string; replaces: number } | undefined>>({});

const storageKey = (step: Step): string => `message ${setup.project} ${setup.label} ${step.id}`;

function composed(step: Step): { text: string; replaces?: number } {
  return edits.value[step.id] ?? { text: typed.value[step.id] ?? recall(storageKey(step)) ?? "" };
}

function compose(step: Step, text: string, replaces?: number): void {
  if (replaces !== undefined) {
    edits.value = { ...edits.value, [step.id]: { text, replaces } };
    return;
  }
  typed.value = { ...typed.value, [step.id]: text };
  remember(storageKey(step), text || undefined);
}

export function cancelEdit(step: Step): void {
  edits.value = { ...edits.value, [step.id]: undefined };
}

interface ChatProps {
  step: Step;
  state: PlaygroundState;
  isPlayed: boolean;
}

export function Chat({ step, state, isPlayed }: ChatProps): VNode {
  const { messages, failure, settings, undecided, suggestions } = state;
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const isAsking = useRef(false);
  const last = messages.at(-1);
  const isBusy = /running|waiting/.test(last?.status ?? "");
  const startsAnew = last && (settings.startsAnew || settings.customer !== last.customer);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages, startsAnew]);
  // The control that had the focus, such as the form for the model's answer, goes when a run ends.
  useEffect(() => {
    if (!isBusy && last && document.activeElement === document.body) field.current?.focus();
  }, [isBusy]);
  const { text, replaces } = composed(step);

  /** A second click comes before the server has answered the first. */
  const start = (request: () => Promise<unknown>): Promise<void> =>
    attempt(async () => {
      if (isBusy || isAsking.current) return;
      isAsking.current = true;
      await saveUnsaved(step)
        .then(request)
        .finally(() => (isAsking.current = false));
    });
  const send = (message: string): Promise<void> =>
    start(async () => {
      if (!message.trim()) return;
      if (message.length > MAX_MESSAGE_CHARS)
        throw new Error("A message may have 100,000 characters at most.");
      await ask("sendMessage", { text: message, after: replaces, isPlayed });
      if (replaces !== undefined) return cancelEdit(step);
      // What was typed meanwhile stays, and so does the field when a suggestion was sent.
      const now = composed(step).text;
      if (message === text && now.startsWith(text)) compose(step, now.slice(text.length));
    });
  const edit = (index: number): void => {
    compose(step, messages[index]?.text ?? "", index);
    field.current?.focus();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    void send(text);
  };
  const divider = (customer: keyof typeof customers): VNode => (
    <p class="quiet anew">
      A new conversation{isAboutAcme(step) && `, as ${customers[customer].id}`}
    </p>
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="scrolls log" ref={log} role="log" aria-label="Conversation" tabIndex={0}>
        {messages.length === 0 && !failure && (
          <Opening suggestions={suggestions} isPlayed={isPlayed} send={send} />
        )}
        {messages.map((message, index) => (
          <Fragment key={index}>
            {message.startsAnew && divider(message.customer)}
            <Exchange
              step={step}
              message={message}
              onEdit={isBusy ? undefined : () => edit(index)}
              onDecide={
                index === undecided && !isBusy
                  ? (decision) => start(() => ask("decide", { decision, isPlayed }))
                  : undefined
              }
            />
          </Fragment>
        ))}
        {startsAnew && divider(settings.customer)}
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
            <Button look="plain" onClick={() => cancelEdit(step)}>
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
          onInput={(event) => compose(step, event.currentTarget.value, replaces)}
          onKeyDown={(event) =>
            event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)
          }
        />
        <Button look="primary" disabled={isBusy}>
          Send
        </Button>
      </form>
    </>
  );
}

interface OpeningProps {
  suggestions: string[];
  isPlayed: boolean;
  send(text: string): void;
}

function Opening({ suggestions, isPlayed, send }: OpeningProps): VNode {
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
