import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Question } from "../../../services/playground/state.ts";
import { isHandoffTool } from "../../../services/trace/labels.ts";
import { MAX_MESSAGE_CHARS } from "../../limits.ts";
import type { InputOf } from "../../protocol.ts";
import { Button, Note, type Parent } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { SentRequest } from "../trace/sent-request.tsx";
import { SchemaForm } from "./schema-form.tsx";
import { useKept } from "./use-kept.ts";

/** No tool can have these names. */
const REPLY = "";
const REFUSE = " ";

interface ModelCallProps extends Parent {
  question: Question;
  canTakeBack: boolean;
  /** The agents of the other calls that wait. */
  others: string[];
}

/** One model call that waits: what was sent, and the learner's answer to it. */
export function ModelCall({
  question: { key, call },
  canTakeBack,
  others,
  children,
}: ModelCallProps): VNode {
  const { agent = "the model", tools, outputSchema } = call;
  const last = call.items.at(-2);
  const hasResult = last?.type === "call" && !isHandoffTool(last);
  const [choice, choose] = useKept(key, "choice", hasResult ? REPLY : (tools[0]?.name ?? REPLY));
  const [reply, setReply] = useKept(
    key,
    `reply ${choice}`,
    choice === REFUSE ? "I cannot help with that." : "",
  );
  const form = useRef<HTMLFormElement>(null);
  useEffect(
    () => form.current?.querySelector<HTMLElement>(":checked")?.focus({ preventScroll: true }),
    [],
  );
  const tool = tools.find(({ name }) => name === choice);
  const schema = choice === REFUSE ? undefined : (tool?.parameters ?? outputSchema);
  const give = (answer: InputOf<"answer">["answer"]): Promise<void> =>
    attempt(() => ask("answer", { key, answer }));
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const text = String(new FormData(form.current as HTMLFormElement).get("json"));
    const words = choice === REFUSE ? { refuse: text } : { say: text };
    void give(tool ? { call: tool.name, args: text } : words);
  };
  const option = (value: string, kind: string, verb: string, name?: string): VNode => (
    <label key={value} class="choice" data-kind={kind}>
      <input type="radio" name="choice" checked={choice === value} onChange={() => choose(value)} />
      {verb} {name && <b>{name}</b>}
    </label>
  );
  return (
    <div class="model-call">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section class="scrolls stack" aria-label="What was sent" tabIndex={0}>
        <h2>What {agent} was sent</h2>
        <SentRequest {...call} />
      </section>
      <form class="scrolls stack" ref={form} aria-label="Your answer" onSubmit={onSubmit}>
        <h2>Your answer, as {agent}</h2>
        {others.length > 0 && (
          <Note tone="fair">
            A request for {others.join(" and ")} was sent at the same time. It comes next.
          </Note>
        )}
        <fieldset class="row" aria-label="What the model does">
          {tools.map((one) =>
            isHandoffTool(one)
              ? option(one.name, "handoff", "Hand off to", one.name.replace("transfer_to_", ""))
              : option(one.name, "tool", "Call", one.name),
          )}
          {option(REPLY, "response", outputSchema ? "Give the output" : "Reply")}
          {option(REFUSE, "response", "Refuse")}
        </fieldset>
        {schema ? (
          <SchemaForm key={choice} question={key} choice={choice} schema={schema} />
        ) : (
          <textarea
            key={choice}
            value={reply}
            onInput={(event) => setReply(event.currentTarget.value)}
            name="json"
            rows={3}
            maxLength={MAX_MESSAGE_CHARS}
            aria-label="Reply"
            placeholder="What the model says…"
          />
        )}
        <div class="row">
          <Button look="primary">Answer</Button>
          <Button onClick={() => give("fake")}>Let the fake answer</Button>
          <Button look="plain" onClick={() => give({ error: 500 })}>
            Fail with HTTP 500
          </Button>
          {canTakeBack && (
            <Button look="plain" icon="undo" onClick={() => attempt(() => ask("takeBack", null))}>
              Take back the last answer
            </Button>
          )}
        </div>
        {children}
      </form>
    </div>
  );
}
